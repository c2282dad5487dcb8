import { GAME_PATH, isRecord } from '@cocos-mcp/contract';
import type { FastifyInstance } from 'fastify';
import { type Handshake, PRODUCT, proofOf } from '../client/discovery';
import { isOwnOrigin } from '../games/origin';
import { McpEndpoint } from '../mcp/endpoint';
import { addPageRoutes } from '../page/routes';
import { createRouter, type Routes } from '../routing/router';
import { rpcError } from './guards';

export function addRoutes(app: FastifyInstance, routes: Routes, secret: string): void {
  const handle = createRouter(routes);
  const endpoint = new McpEndpoint(handle);
  app.post('/mcp', (request, reply) => endpoint.answer(request, reply));
  app.route({
    method: ['GET', 'DELETE', 'PUT', 'PATCH', 'OPTIONS'],
    url: '/mcp',
    handler: (_request, reply) =>
      reply
        .code(405)
        .header('allow', 'POST')
        .send(rpcError(-32000, 'This server keeps no sessions or streams: use POST.')),
  });

  app.get<{ Querystring: { nonce?: string } }>(
    '/greeting',
    ({ query }): Handshake => ({ product: PRODUCT, proof: proofOf(secret, String(query.nonce)) }),
  );
  app.get('/worker', { websocket: true, config: { workersOnly: true } }, (socket) =>
    routes.registry.add(socket),
  );
  // The Manager listens on loopback alone, so every peer is on this machine; the Origin tells whose page it is.
  app.get(GAME_PATH, { websocket: true, config: { allowOrigin: isOwnOrigin } }, (socket) =>
    routes.games.add(socket),
  );
  app.post('/lease', { config: { workersOnly: true } }, ({ body }, reply) => {
    if (!isRecord(body) || typeof body.id !== 'string' || typeof body.milliseconds !== 'number') {
      return reply.code(400).send(rpcError(-32602, 'A lease needs an id and milliseconds.'));
    }
    routes.lifecycle.lease(body.id, body.milliseconds);
    return {};
  });
  app.post('/retire', { config: { workersOnly: true } }, () => ({ retiring: routes.lifecycle.retire() }));

  app.get('/status', () => routes.status());
  addPageRoutes(app, handle, routes.status);
}
