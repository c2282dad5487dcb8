import { timingSafeEqual } from 'node:crypto';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { foreignHeader } from '../client/guard';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Lets pages of other origins reach the route. By default only the Manager's own page may. */
    allowOrigin?: (origin: string) => boolean;
    /** The route needs the secret, and no page may reach it. */
    workersOnly?: true;
  }
}

const FORBIDDEN = -32000;

export function rpcError(code: number, message: string): object {
  return { jsonrpc: '2.0', id: null, error: { code, message } };
}

/** Runs before every route, upgrade and unknown path. */
export function addGuards(app: FastifyInstance, secret: string): void {
  const credentials = Buffer.from(`Bearer ${secret}`);
  app.addHook('onRequest', (request, reply, done) => {
    const foreign = foreignPart(request);
    if (foreign) refuse(reply, 403, `Forbidden: ${foreign} is not this machine's Cocos MCP.`);
    else if (request.routeOptions.config.workersOnly && !presents(request, credentials)) {
      refuse(reply, 401, "This route needs the secret from the user's state folder.");
    } else done();
  });
}

function foreignPart({ headers, routeOptions, socket }: FastifyRequest): string | undefined {
  const { allowOrigin, workersOnly } = routeOptions.config;
  const foreign = foreignHeader(headers, Number(socket.localPort), allowOrigin);
  // A browser always sends Origin with an upgrade or a POST, so it cannot pose as a Worker.
  return foreign ?? (workersOnly && headers.origin !== undefined ? 'the Origin' : undefined);
}

function presents({ headers }: FastifyRequest, credentials: Buffer): boolean {
  const given = Buffer.from(headers.authorization ?? '');
  return given.length === credentials.length && timingSafeEqual(given, credentials);
}

function refuse(reply: FastifyReply, status: number, message: string): void {
  reply.code(status).send(rpcError(FORBIDDEN, message));
}
