import { randomUUID } from 'node:crypto';
import { isRecord } from '@cocos-mcp/contract';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { ToolHandler } from './call-context';
import { createMcpServer } from './server';

const SESSION_HEADER = 'mcp-session-id';

/**
 * Stateless Streamable HTTP: each request has a Server of its own, so clients' request ids never meet. A session id
 * only tells whose request a cancellation means. Any is accepted, so a client outlives the Manager that gave it one.
 */
export class McpEndpoint {
  /** How to end each request that is under way, by its session and id. */
  private readonly cancellers = new Map<string, () => void>();

  constructor(private readonly handle: ToolHandler) {}

  async answer({ body, headers }: FastifyRequest, reply: FastifyReply): Promise<Response> {
    const { method, id, params } = isRecord(body) ? body : ({} as Record<string, unknown>);
    const session = headers[SESSION_HEADER];
    if (method === 'initialize') reply.header(SESSION_HEADER, randomUUID());
    if (method === 'notifications/cancelled' && isRecord(params))
      this.cancellers.get(JSON.stringify([session, params.requestId]))?.();

    const streams = headers.accept?.includes('text/event-stream') && [body].flat().some(asksForProgress);
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: !streams });
    const server = createMcpServer(this.handle);
    // No stream can be resumed, so nobody is left to wait for once the client has hung up.
    reply.raw.once('close', () => server.close());
    const cancelled = new Promise<Response>((resolve) => {
      if (session === undefined || id === undefined) return;
      const key = JSON.stringify([session, id]);
      reply.raw.once('close', () => this.cancellers.delete(key));
      this.cancellers.set(key, () => {
        // A cancelled request gets no result, but its HTTP request has to end.
        resolve(new Response(null, { status: 202 }));
        void server.close();
      });
    });
    await server.connect(transport);
    // The SDK turns down a client that does not accept both kinds of reply, such as curl.
    const accepting = {
      ...(headers as Record<string, string>),
      accept: 'application/json, text/event-stream',
    };
    const request = new Request('http://localhost/mcp', { method: 'POST', headers: accepting });
    return Promise.race([transport.handleRequest(request, { parsedBody: body }), cancelled]);
  }
}

function asksForProgress(message: unknown): boolean {
  const meta = isRecord(message) && isRecord(message.params) && message.params._meta;
  return isRecord(meta) && meta.progressToken !== undefined;
}
