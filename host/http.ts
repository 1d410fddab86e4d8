import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { errorMessage } from '../core/findings.ts';

export interface HttpReply {
  status: number;
  contentType: string;
  body: string;
}

export interface LoopbackServer {
  url: string;
  close(): Promise<void>;
}

/** Serves on a free port of 127.0.0.1. */
export async function serveLoopback(
  answer: (path: string, body: string) => HttpReply | Promise<HttpReply>,
): Promise<LoopbackServer> {
  const server = createServer((request, response) => {
    void text(request)
      .then((body) => answer(request.url ?? '/', body))
      .catch((thrown: unknown) => ({ status: 400, contentType: 'text/plain', body: errorMessage(thrown) }))
      .then(({ status, contentType, body }) => response.writeHead(status, { 'content-type': contentType }).end(body));
  });
  await new Promise<void>((resolve, reject) => server.on('error', reject).listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

/** Gives the response's status. A redirect is not followed: it could carry the body to another host. */
export async function postJson(url: string, body: unknown, timeoutMs: number): Promise<number> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    redirect: 'manual',
    signal: AbortSignal.timeout(timeoutMs),
  });
  await response.body?.cancel();
  return response.status;
}
