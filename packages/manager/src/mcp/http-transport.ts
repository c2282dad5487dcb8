import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { isRecord } from '@cocos-mcp/contract';
import {
  type JSONRPCMessage,
  JSONRPCRequestSchema,
  SUPPORTED_PROTOCOL_VERSIONS,
  type Transport,
} from './server';

const INVALID_REQUEST = -32600;

/** One POST, which may hold a batch of requests. */
interface Exchange {
  response: ServerResponse;
  batch: boolean;
  mayStream: boolean;
  waiting: Set<number>;
  answers: object[];
}

export function rpcError(code: number, message: string): object {
  return { jsonrpc: '2.0', id: null, error: { code, message } };
}

/**
 * Stateless Streamable HTTP for one shared Server, at half the cost of a Server per request.
 * Clients' ids collide, so each request gets its own on the way in. A reply is JSON unless progress comes first.
 */
export class HttpTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: () => void;
  private lastId = 0;
  private readonly requests = new Map<unknown, { exchange: Exchange; clientId: string | number }>();

  async start(): Promise<void> {}

  async close(): Promise<void> {
    this.onclose?.();
  }

  receive(body: unknown, headers: IncomingHttpHeaders, response: ServerResponse): void {
    const messages: unknown[] = Array.isArray(body) ? body : [body];
    const problem = problemOf(messages, headers['mcp-protocol-version']);
    if (problem) {
      sendJson(response, 400, rpcError(INVALID_REQUEST, problem));
      return;
    }
    // Without sessions a notification cannot be matched to a request. A closed socket cancels instead.
    const requests = messages.filter(isRequest);
    if (requests.length === 0) {
      response.writeHead(202).end();
      return;
    }
    const exchange: Exchange = {
      response,
      batch: Array.isArray(body),
      mayStream: headers.accept?.includes('text/event-stream') ?? false,
      waiting: new Set(),
      answers: [],
    };
    const renumbered = requests.map((request) => {
      const id = ++this.lastId;
      exchange.waiting.add(id);
      this.requests.set(id, { exchange, clientId: request.id });
      return { ...request, id };
    });
    response.once('close', () => this.cancel(exchange));
    for (const request of renumbered) this.onmessage?.(request);
  }

  async send(message: JSONRPCMessage, options?: { relatedRequestId?: string | number }): Promise<void> {
    const isAnswer = !('method' in message);
    const id = isAnswer ? message.id : options?.relatedRequestId;
    const request = this.requests.get(id);
    if (!request) return;
    const { exchange, clientId } = request;
    if (!isAnswer) {
      if (exchange.mayStream) sendEvent(exchange.response, message);
      return;
    }
    this.requests.delete(id);
    exchange.waiting.delete(id as number);
    exchange.answers.push({ ...message, id: clientId });
    if (exchange.waiting.size === 0) finish(exchange);
  }

  private cancel({ waiting }: Exchange): void {
    for (const requestId of waiting) {
      this.requests.delete(requestId);
      this.onmessage?.({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } });
    }
  }
}

function isRequest(message: unknown): message is JSONRPCMessage & { id: string | number; method: string } {
  return isRecord(message) && 'method' in message && 'id' in message;
}

function problemOf(messages: unknown[], version: string | string[] | undefined): string | undefined {
  // An ordinary 400 makes a client that probes for a newer revision fall back.
  if (version !== undefined && !SUPPORTED_PROTOCOL_VERSIONS.includes(String(version))) {
    return `Protocol version ${version} is not supported. Use one of: ${SUPPORTED_PROTOCOL_VERSIONS.join(', ')}.`;
  }
  // The Server drops a malformed request without a word, which would leave the client waiting.
  const wellFormed = (message: unknown): boolean =>
    isRequest(message)
      ? JSONRPCRequestSchema.safeParse(message).success
      : isRecord(message) && message.jsonrpc === '2.0';
  return messages.length > 0 && messages.every(wellFormed)
    ? undefined
    : 'The body is not a JSON-RPC 2.0 message.';
}

function finish({ response, answers, batch }: Exchange): void {
  if (response.headersSent) {
    for (const answer of answers) sendEvent(response, answer);
    response.end();
  } else {
    sendJson(response, 200, batch ? answers : answers[0]);
  }
}

function sendJson(response: ServerResponse, status: number, body: unknown): void {
  const text = JSON.stringify(body);
  response.writeHead(status, {
    'content-type': 'application/json',
    'content-length': Buffer.byteLength(text),
  });
  response.end(text);
}

function sendEvent(response: ServerResponse, message: object): void {
  if (!response.headersSent) {
    response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' });
  }
  response.write(`event: message\ndata: ${JSON.stringify(message)}\n\n`);
}
