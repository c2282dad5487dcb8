import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { isRecord } from '@cocos-mcp/contract';
import type { ToolHandler } from '../call-context';
import { connectSharedServer, SUPPORTED_PROTOCOL_VERSIONS } from './server';
import { answerToolCall, isToolCall } from './tool-call';

const INVALID_REQUEST = -32600;

interface RpcRequest {
  id: string | number;
  method: string;
  params?: unknown;
}

type Endpoint = (body: unknown, request: IncomingMessage, response: ServerResponse) => Promise<void>;

export function rpcError(code: number, message: string): object {
  return { jsonrpc: '2.0', id: null, error: { code, message } };
}

/**
 * Stateless Streamable HTTP. A reply is JSON unless progress comes first. Tool calls go straight to the handler,
 * as the SDK's checks would cost more than a small read does; the SDK answers everything else.
 */
export async function createEndpoint(handle: ToolHandler): Promise<Endpoint> {
  const askServer = await connectSharedServer(handle);
  return async (body, { headers, socket }, response) => {
    const messages: unknown[] = Array.isArray(body) ? body : [body];
    const problem = problemOf(messages, headers['mcp-protocol-version']);
    if (problem) return sendJson(response, 400, rpcError(INVALID_REQUEST, problem));
    // Without sessions a notification cannot be matched to a request. A closed socket cancels instead.
    const requests = messages.filter(isRequest);
    if (requests.length === 0) return void response.writeHead(202).end();

    const notify = (notice: object): void => {
      if (!response.writableEnded && headers.accept?.includes('text/event-stream')) {
        sendEvent(response, { jsonrpc: '2.0', ...notice });
      }
    };
    const answers: object[] = [];
    for (const request of requests) {
      const { id, method, params } = request;
      answers.push(
        method === 'tools/call' && isToolCall(params)
          ? { jsonrpc: '2.0', id, result: await answerToolCall(handle, params, closureOf(socket), notify) }
          : { ...((await askServer(request)) ?? rpcError(INVALID_REQUEST, 'The request is malformed.')), id },
      );
    }
    if (!response.headersSent) return sendJson(response, 200, Array.isArray(body) ? answers : answers[0]);
    for (const answer of answers) sendEvent(response, answer);
    response.end();
  };
}

const closures = new WeakMap<Socket, AbortSignal>();

/** Aborts when the client hangs up. One serves all the calls of a connection, as each is costly to make. */
function closureOf(socket: Socket): AbortSignal {
  let signal = closures.get(socket);
  if (!signal) {
    const controller = new AbortController();
    socket.once('close', () => controller.abort());
    signal = controller.signal;
    closures.set(socket, signal);
  }
  return signal;
}

function isRequest(message: unknown): message is RpcRequest {
  return (
    isRecord(message) &&
    typeof message.method === 'string' &&
    ['string', 'number'].includes(typeof message.id)
  );
}

function problemOf(messages: unknown[], version: string | string[] | undefined): string | undefined {
  // An ordinary 400 makes a client that probes for a newer revision fall back.
  if (version !== undefined && !SUPPORTED_PROTOCOL_VERSIONS.includes(String(version))) {
    return `Protocol version ${version} is not supported. Use one of: ${SUPPORTED_PROTOCOL_VERSIONS.join(', ')}.`;
  }
  const wellFormed = (message: unknown): boolean =>
    isRecord(message) &&
    message.jsonrpc === '2.0' &&
    (isRequest(message) || !('method' in message && 'id' in message));
  return messages.length > 0 && messages.every(wellFormed)
    ? undefined
    : 'The body is not a JSON-RPC 2.0 message.';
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
