import { networkInterfaces } from 'node:os';

/**
 * Whether a page was served by this machine. Creator's preview uses the machine's LAN address.
 * Names other than localhost are refused, since their owners decide what they resolve to.
 */
export function isOwnOrigin(origin: string): boolean {
  if (!URL.canParse(origin)) return false;
  const host = new URL(origin).hostname.replace(/^\[|\]$/g, '');
  if (/^((.+\.)?localhost|127(\.\d+){3}|::1)$/.test(host)) return true;
  return Object.values(networkInterfaces()).some((addresses) =>
    addresses?.some(({ address }) => address === host),
  );
}
