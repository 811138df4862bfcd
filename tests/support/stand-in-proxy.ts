import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { onTestFinished } from "vitest";

/**
 * A proxy that tunnels every CONNECT to the stand-in Jev. Loopback addresses bypass proxies, so `baseUrl` spells the
 * stand-in's address in a way that still reaches it but does not look like loopback.
 */
export async function standInProxy(jev, behaviour = "tunnel") {
  const tunnels = [];
  const server = createServer().on("connect", (request, socket) => {
    tunnels.push(request.url);
    onTestFinished(() => void socket.destroy());
    socket.on("error", () => {});
    if (behaviour === "refuse") socket.end("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n");
    if (behaviour !== "tunnel") return;
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(jev.port, "127.0.0.1"), socket, () => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, baseUrl: `http://0.0.0.0:${jev.port}`, tunnels };
}
