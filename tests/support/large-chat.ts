export const LARGE_CHAT_MESSAGES = 9000;

/** JSON Lines of three batches, padded to the size from which a source is read in a worker. */
export function largeChat(padding = " ".repeat(400)) {
  const line = (_, index) => ({
    id: String(index),
    conversation: index % 3 === 0 ? "Payroll" : "Launch",
    sender: ["Alice", "李娜"][index % 2],
    timestamp: new Date(Date.UTC(2026, 2, 9, 9, 0, index)).toISOString(),
    text: `Step ${index} of OPS-${index % 10} 已经上线`,
  });
  return Array.from({ length: LARGE_CHAT_MESSAGES }, (...place) => JSON.stringify(line(...place)) + padding).join("\n");
}
