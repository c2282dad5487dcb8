import type { IncomingHttpHeaders } from 'node:http';

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;

/** The header that shows a request to come from a foreign page or through DNS rebinding, if one does. */
export function foreignHeader(
  { host = '', origin }: IncomingHttpHeaders,
  port: number,
  allowOrigin?: (origin: string) => boolean,
): 'the Host' | 'the Origin' | undefined {
  if (!LOOPBACK_HOST.test(host)) return 'the Host';
  const isOwn = ['127.0.0.1', 'localhost'].some((name) => origin === `http://${name}:${port}`);
  return origin === undefined || isOwn || allowOrigin?.(origin) ? undefined : 'the Origin';
}
