import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { unescape as percentDecoded } from 'node:querystring';
import { toErrorBody } from '@cocos-mcp/contract';
import { foreignHeader } from '@cocos-mcp/manager/client';
import { lookup } from 'mrmime';
import type { Site } from './site';

export interface Listening {
  port: number;
  close(): void;
}

export async function listenOnLoopback(server: Server): Promise<Listening> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Another site's page can include a script or an image with no `Origin`. Following a link to the game is fine. */
function isForeign({ headers, socket }: IncomingMessage): boolean {
  const isEmbedded =
    /-site$/.test(String(headers['sec-fetch-site'])) && headers['sec-fetch-dest'] !== 'document';
  return isEmbedded || foreignHeader(headers, Number(socket.localPort)) !== undefined;
}

type Read = (path: string) => ReturnType<Site['read']> | Promise<ReturnType<Site['read']>>;

async function answer(read: Read, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const send = (status: number, type: string, body: Buffer | string): void => {
    const headers = {
      'content-type': type,
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
    };
    response.writeHead(status, headers).end(body);
  };
  try {
    if (isForeign(request)) {
      send(403, 'text/plain', "This is not this machine's game.");
      return;
    }
    const path = percentDecoded(String(request.url).slice(1).replace(/\?.*/, ''));
    const body = request.method === 'GET' && !path.includes('\0') ? await read(path) : undefined;
    if (body === undefined) send(404, 'text/plain', 'The game has no such file.');
    else send(200, lookup(path || '.html') ?? 'application/octet-stream', body);
  } catch (error) {
    send(500, 'text/plain; charset=utf-8', toErrorBody(error).message);
  }
}

/** Serves a game on loopback, under the same guards as the Manager. */
export function serveSite(read: Read): Promise<Listening> {
  return listenOnLoopback(createServer((request, response) => answer(read, request, response)));
}
