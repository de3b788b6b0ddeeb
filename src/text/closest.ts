function editDistance(a: string, b: string): number {
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let row = 0; row < a.length; row++) {
    const current = [row + 1];
    for (let column = 0; column < b.length; column++) {
      const substitution = (previous[column] ?? 0) + (a[row] === b[column] ? 0 : 1);
      current.push(Math.min(substitution, (previous[column + 1] ?? 0) + 1, (current[column] ?? 0) + 1));
    }
    previous = current;
  }
  return previous[b.length] ?? 0;
}

/** The choice that a mistyped word most likely meant, if any is near. */
export function closest(typed: string, choices: readonly string[]): string | undefined {
  const word = typed.toLowerCase().slice(0, 60);
  const scored = choices.map((choice) => ({
    choice,
    distance: word.length > 2 && choice.startsWith(word) ? 1 : editDistance(word, choice),
  }));
  const best = scored.sort((a, b) => a.distance - b.distance)[0];
  return best && best.distance <= Math.max(2, word.length / 4) ? best.choice : undefined;
}
