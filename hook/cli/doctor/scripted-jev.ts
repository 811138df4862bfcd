import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Answer, JevRequest, Question } from "../../jev/decision-model.ts";

/** By question id: a probability for a yes-or-no question, a level for a score, an option for a choice. */
export type Script = Record<string, number | string>;

/** A loopback server that answers from a script, so that the doctor needs no key and sends nothing anywhere. */
export async function startScriptedJev(script: Script) {
  const requests: string[] = [];
  const server = createServer(async (incoming, response) => {
    try {
      requests.push(await text(incoming));
      const { questions } = JSON.parse(requests.at(-1) ?? "") as JevRequest;
      const answers = Object.entries(questions).map(([id, question]) => [id, answerTo(question, script[id])]);
      response.writeHead(200, { "content-type": "application/json" });
      response.end(
        JSON.stringify({ model: "scripted", answers: Object.fromEntries(answers), usage: { input_tokens: 0 } }),
      );
    } catch {
      response.writeHead(400).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

/** A question that the script leaves out gets no, the lowest level or the last option. */
function answerTo(question: Question, scripted: number | string | undefined): Answer {
  if (question.type === "noul") return { type: "noul", noul: Number(scripted ?? 0) };
  const options = Object.keys(question.criteria);
  const chosen = String(scripted ?? (question.type === "score" ? 0 : options.at(-1)));
  const sure = {
    probabilities: Object.fromEntries(options.map((option) => [option, Number(option === chosen)])),
    confidence: 1,
  };
  return question.type === "score"
    ? { type: "score", score: Number(chosen), ...sure }
    : { type: "choice", choice: chosen, ...sure };
}
