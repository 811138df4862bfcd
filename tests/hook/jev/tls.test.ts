import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import tls, { createServer } from "node:tls";
import { describe, expect, it, onTestFinished } from "vitest";
import { hookModel } from "../../../hook/jev/connect.ts";
import { toolServer } from "../../support/mcp-client.ts";
import { scratchDirectory } from "../../support/paths.ts";
import { standInJev } from "../../support/stand-in-jev.ts";

const SELF_SIGNED =
  "req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out cert.pem -subj /CN=jev -addext subjectAltName=IP:127.0.0.1";
const input = { state: "s", questions: { q: { type: "noul", instructions: "Is it?" } } };

async function jevBehindTls() {
  const cwd = scratchDirectory();
  execFileSync("openssl", SELF_SIGNED.split(" "), { cwd, stdio: "ignore" });
  const certificate = join(cwd, "cert.pem");
  const jev = await standInJev({ answers: { q: 0.9 } });
  const server = createServer({ key: readFileSync(join(cwd, "key.pem")), cert: readFileSync(certificate) }, (outer) => {
    const inner = connect(jev.port, "127.0.0.1");
    outer.on("error", () => inner.destroy()).pipe(inner);
    inner.on("error", () => outer.destroy()).pipe(outer);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { jev, certificate, JEV_BASE_URL: `https://127.0.0.1:${server.address().port}` };
}

describe.skipIf(spawnSync("openssl", ["version"]).error)("over TLS", () => {
  it("asks a trusted server twice on one connection", async () => {
    const { jev, certificate, JEV_BASE_URL } = await jevBehindTls();
    const { call } = await toolServer({ env: { JEV_BASE_URL, NODE_EXTRA_CA_CERTS: certificate } });
    for (const state of ["first", "second"]) {
      expect(await call("jev_evaluate", { ...input, state })).toMatchObject({ answers: { q: { noul: 0.9 } } });
    }
    expect([jev.requests.length, jev.connections]).toEqual([2, 1]);
  });

  it("trusts the system's certificates where Node can read them", async () => {
    const { certificate, JEV_BASE_URL } = await jevBehindTls();
    const { getCACertificates } = tls;
    onTestFinished(() => void Object.assign(tls, { getCACertificates }));
    const ask = () => hookModel({ baseUrl: JEV_BASE_URL }).ask({ model: "jev-latest", ...input });
    tls.getCACertificates = () => [];
    await expect(ask()).rejects.toThrow("not trusted");
    tls.getCACertificates = (store) => (store === "system" ? [readFileSync(certificate, "utf8")] : []);
    expect((await ask()).answers.q.noul).toBe(0.9);
  });

  it("sends nothing to an untrusted server, and says how to trust it", async () => {
    const { jev, JEV_BASE_URL } = await jevBehindTls();
    const { call } = await toolServer({ env: { JEV_BASE_URL } });
    expect((await call("jev_evaluate", input)).error).toContain("NODE_EXTRA_CA_CERTS");
    expect(jev.requests).toEqual([]);
  });
});
