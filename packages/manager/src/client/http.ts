import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { LIMITS, Refusal } from '@cocos-mcp/contract';

export const LOOPBACK = '127.0.0.1';

export function mcpUrl(port: number): string {
  return `http://${LOOPBACK}:${port}/mcp`;
}

export function requestTooLarge(): Refusal {
  const limit = `${LIMITS.requestBytes / 2 ** 20} MiB`;
  return new Refusal(
    'LIMIT_EXCEEDED',
    `The request is over the limit of ${limit}.`,
    'Split it into several calls.',
  );
}

interface JsonRequest {
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** Uses `node:http`, as `fetch` takes longer to load than a whole call does. */
export function requestJson<Answer>(port: number, path: string, options: JsonRequest = {}): Promise<Answer> {
  const { body, headers, signal } = options;
  const text = body === undefined ? undefined : JSON.stringify(body);
  // The Manager would close the socket in mid-request, which looks like a crash.
  if (text && Buffer.byteLength(text) > LIMITS.requestBytes) return Promise.reject(requestTooLarge());
  return new Promise((resolve, reject) => {
    request(
      {
        host: LOOPBACK,
        port,
        path,
        signal,
        // A pooled socket could belong to a Manager that has gone, and a write is never sent twice.
        agent: false,
        method: body === undefined ? 'GET' : 'POST',
        headers: { 'content-type': 'application/json', accept: 'application/json', ...headers },
      },
      (response) => json(response).then((answer) => resolve(answer as Answer), reject),
    )
      .on('error', reject)
      .end(text);
  });
}
