import { LIMITS } from '@cocos-mcp/contract';
import websocket from '@fastify/websocket';
import Fastify, { type FastifyError, type FastifyInstance } from 'fastify';
import { requestTooLarge } from '../client/http';
import { addGuards, rpcError } from './guards';

const PARSE_ERROR = -32700;

/** No route has a Fastify schema, and leaving its compilers out shortens the start. */
function noCompiler(): never {
  throw new Error('Routes of the Manager validate their own input.');
}

export async function createApp(secret: string): Promise<FastifyInstance> {
  const app = Fastify({
    bodyLimit: LIMITS.requestBytes,
    forceCloseConnections: true,
    schemaController: { compilersFactory: { buildValidator: noCompiler, buildSerializer: noCompiler } },
  });
  // A page can post text/plain to any address without asking first.
  app.removeContentTypeParser('text/plain');
  await app.register(websocket, {
    options: { maxPayload: 2 * LIMITS.requestBytes },
    preClose(done): void {
      for (const socket of app.websocketServer.clients) socket.terminate();
      app.websocketServer.close(() => done());
    },
  });
  addGuards(app, secret);
  app.setErrorHandler(({ statusCode = 500, message }: FastifyError, _request, reply) => {
    const limit = `LIMIT_EXCEEDED: ${requestTooLarge().message}`;
    // Hanging up on a client that is still sending would lose it this answer. Node discards the rest instead.
    reply.removeHeader('connection');
    reply.code(statusCode).send(rpcError(PARSE_ERROR, statusCode === 413 ? limit : message));
  });
  return app;
}
