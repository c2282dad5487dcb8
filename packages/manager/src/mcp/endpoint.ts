import { isRecord } from '@cocos-mcp/contract';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { ToolHandler } from './call-context';
import { createMcpServer } from './server';

/** Stateless Streamable HTTP: each request has a Server of its own, so clients' request ids never meet. */
export async function answerMcpRequest(
  handle: ToolHandler,
  { body, headers }: FastifyRequest,
  reply: FastifyReply,
): Promise<Response> {
  const streams = headers.accept?.includes('text/event-stream') && [body].flat().some(asksForProgress);
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: !streams });
  const server = createMcpServer(handle);
  // No stream can be resumed, so nobody is left to wait for once the client has hung up.
  reply.raw.once('close', () => server.close());
  await server.connect(transport);
  // The SDK turns down a client that does not accept both kinds of reply, such as curl.
  const accepting = { ...(headers as Record<string, string>), accept: 'application/json, text/event-stream' };
  const request = new Request('http://localhost/mcp', { method: 'POST', headers: accepting });
  return transport.handleRequest(request, { parsedBody: body });
}

function asksForProgress(message: unknown): boolean {
  const meta = isRecord(message) && isRecord(message.params) && message.params._meta;
  return isRecord(meta) && meta.progressToken !== undefined;
}
