import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '@cocos-mcp/contract';
import type { Browser } from 'puppeteer-core';
import { type Listening, listenOnLoopback } from '../site/server';
import { loadTools } from '../tools/port';
import { newProfile, removeProfile } from './profile';

const CLOSE_MILLISECONDS = 3000;

const FLAGS = [
  '--mute-audio',
  '--autoplay-policy=no-user-gesture-required',
  // A machine without a GPU draws in software.
  '--enable-unsafe-swiftshader',
  '--no-startup-window',
  '--disable-component-update',
  '--disable-quic',
  // Or the browser's own question about an EditBox would be reported as the game's request.
  '--disable-features=AutofillServerCommunication',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
];

/** A proxy that lets nothing through, and tells where each request was going. */
export function refusingProxy(onRequest: (address: string) => void = () => {}): Promise<Listening> {
  const server = createServer((request, response) => {
    // The query may hold a token.
    onRequest(String(request.url).replace(/[?#].*/, ''));
    response.destroy();
  });
  server.on('connect', (request, socket) => {
    onRequest(String(request.url));
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  return listenOnLoopback(server);
}

/** The path of the machine's Chrome, Chromium or Edge. */
export function requireBrowser(): string {
  const executable = loadTools().findBrowser();
  if (!executable) {
    throw new Refusal(
      'NOT_SUPPORTED',
      'Running a game needs Chrome, Chromium or Edge, and this machine has none.',
      'Ask the person to install one, or to name it in CHROME_PATH.',
    );
  }
  return executable;
}

export interface Launched {
  browser: Browser;
  /** Ends it, even if it no longer answers, and removes its profile. */
  close(): Promise<void>;
}

/** Hidden, with a new profile and no way out to the network. */
export async function launchBrowser(): Promise<Launched> {
  const executable = requireBrowser();
  const profile = await newProfile();
  const proxy = await refusingProxy();
  const args = [
    ...FLAGS,
    `--proxy-server=127.0.0.1:${proxy.port}`,
    '--proxy-bypass-list=<-loopback>',
    // Chrome does not start as root with its sandbox on.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  try {
    const browser = await loadTools().launch(executable, args, profile);
    browser.once('disconnected', proxy.close);
    const close = async (): Promise<void> => {
      const patience = sleep(CLOSE_MILLISECONDS, undefined, { ref: false });
      await Promise.race([browser.close().catch(() => undefined), patience]);
      browser.process()?.kill('SIGKILL');
      await removeProfile(profile);
    };
    return { browser, close };
  } catch (error) {
    proxy.close();
    await removeProfile(profile);
    throw new Refusal(
      'NOT_SUPPORTED',
      `${executable} did not start: ${(error as Error).message.slice(0, 500)}`,
    );
  }
}
