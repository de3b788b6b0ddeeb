import { onTestFinished } from "vitest";

/**
 * Gives a workspace a scripted model behind an OpenAI-compatible endpoint. `answer` gets the payload and the call, and
 * returns the reply: an object, its text, or a whole Response. Returns the calls so far.
 */
export async function withLocalModel(teams, answer) {
  const calls = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const body = await request.json();
      const [system, input] = body.messages.map(({ content }) => content);
      const payload = JSON.parse(input.split("\n")[1]);
      const messages = payload.conversations?.flatMap((conversation) => conversation.messages) ?? [];
      const call = {
        path: new URL(request.url).pathname,
        body,
        system,
        input,
        payload,
        messages,
        fresh: messages.filter(({ context }) => !context).map(({ text }) => text),
        /** The id of the message that has these words. */
        idOf: (words) => messages.find(({ text }) => text.includes(words))?.id,
      };
      calls.push(call);
      const reply = await answer(call);
      if (reply instanceof Response) return reply;
      const content = typeof reply === "string" ? reply : JSON.stringify(reply);
      return Response.json({ choices: [{ message: { role: "assistant", content } }] });
    },
  });
  onTestFinished(() => server.stop(true));
  await teams.json("config", "set", "local_llm.url", `${server.url.origin}/v1`);
  await teams.json("config", "set", "local_llm.model", "scripted");
  return calls;
}

/** An item of a reply. Each event is `[quote, fields]`, and cites the message of the call that has the quote. */
export function replyItem(call, kind, id, text, ...events) {
  const cited = events.map(([quote, fields]) => ({ message: call.idOf(quote), quote, ...fields }));
  return { id, kind, text, confidence: 0.9, events: cited };
}
