import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import type { PageRecord } from '../control-protocol';
import { serveBuiltIn } from './bus';
import { conditions } from './conditions';

/** Stands for the LAN address that Creator reports. Nothing listens on it, and it never leaves the machine. */
const LAN_ADDRESS = '127.168.1.23';
const EMPTY_PAGE = '<!doctype html><title>Cocos Creator</title><canvas id="GameCanvas"></canvas>\n';

/** The browser tabs that the editor has opened. No browser is started. */
export const openedPages: PageRecord[] = [];

export function openPage(url: string): void {
  openedPages.push({ url, reloads: 0 });
}

export async function servePreview(): Promise<void> {
  const server = createServer((request, response) => {
    if (conditions.previewRoot) sirv(conditions.previewRoot, { dev: true })(request, response);
    else response.writeHead(200, { 'content-type': 'text/html' }).end(EMPTY_PAGE);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  serveBuiltIn('preview', {
    'query-preview-url': () => `http://${LAN_ADDRESS}:${port}`,
    'query-connect-num': () => openedPages.length,
    'open-terminal': () => openPage(`http://localhost:${port}/`),
    'reload-terminal': (): void => {
      for (const page of openedPages) page.reloads++;
    },
  });
}
