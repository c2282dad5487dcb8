import { type IncomingMessage, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { isRecord, LIMITS, Refusal } from '@cocos-mcp/contract';
import { createParser } from 'eventsource-parser';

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

interface JsonRequest<Answer> {
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** Asks for an event stream, and gets each of its messages. The last one is the answer. */
  onEvent?(message: Answer): void;
}

async function readAnswer<Answer>(
  response: IncomingMessage,
  onEvent?: (message: Answer) => void,
): Promise<Answer> {
  if (!response.headers['content-type']?.startsWith('text/event-stream')) return json(response) as Answer;
  let last: Answer | undefined;
  const parser = createParser({
    onEvent({ data }) {
      last = JSON.parse(data) as Answer;
      onEvent?.(last);
    },
  });
  for await (const chunk of response.setEncoding('utf8')) parser.feed(chunk);
  // A stream that ends with a notice was cut short, and the call may have landed.
  if (!isRecord(last) || !('id' in last)) throw new Error('The event stream ended without an answer.');
  return last;
}

/** Uses `node:http`, as `fetch` takes longer to load than a whole call does. */
export function requestJson<Answer>(
  port: number,
  path: string,
  options: JsonRequest<Answer> = {},
): Promise<Answer> {
  const { body, headers, signal, onEvent } = options;
  const accept = onEvent ? 'application/json, text/event-stream' : 'application/json';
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
        headers: { 'content-type': 'application/json', accept, ...headers },
      },
      (response) => readAnswer(response, onEvent).then(resolve, reject),
    )
      .on('error', reject)
      .end(text);
  });
}
