import { timingSafeEqual } from 'node:crypto';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Lets pages of other origins reach the route. By default only the Manager's own page may. */
    allowOrigin?: (origin: string) => boolean;
    /** The route needs the secret, and no page may reach it. */
    workersOnly?: true;
  }
}

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;
const FORBIDDEN = -32000;

export function rpcError(code: number, message: string): object {
  return { jsonrpc: '2.0', id: null, error: { code, message } };
}

/** Runs before every route, upgrade and unknown path. */
export function addGuards(app: FastifyInstance, secret: string): void {
  const credentials = Buffer.from(`Bearer ${secret}`);
  app.addHook('onRequest', (request, reply, done) => {
    const foreign = foreignHeader(request);
    if (foreign) refuse(reply, 403, `Forbidden: ${foreign} is not this machine's Cocos MCP.`);
    else if (request.routeOptions.config.workersOnly && !presents(request, credentials)) {
      refuse(reply, 401, "This route needs the secret from the user's state folder.");
    } else done();
  });
}

function foreignHeader({
  headers: { host = '', origin },
  routeOptions,
  socket,
}: FastifyRequest): string | undefined {
  if (!LOOPBACK_HOST.test(host)) return 'the Host';
  if (origin === undefined) return undefined;
  const { allowOrigin, workersOnly } = routeOptions.config;
  const own = ['127.0.0.1', 'localhost'].some((name) => origin === `http://${name}:${socket.localPort}`);
  // A browser always sends Origin with an upgrade or a POST, so it cannot pose as a Worker.
  return !workersOnly && (own || allowOrigin?.(origin)) ? undefined : 'the Origin';
}

function presents({ headers }: FastifyRequest, credentials: Buffer): boolean {
  const given = Buffer.from(headers.authorization ?? '');
  return given.length === credentials.length && timingSafeEqual(given, credentials);
}

function refuse(reply: FastifyReply, status: number, message: string): void {
  reply.code(status).send(rpcError(FORBIDDEN, message));
}
