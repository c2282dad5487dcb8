import { spawnSync } from 'node:child_process';
import { mcpUrl } from '@cocos-mcp/manager/client';
import { getProxyForUrl } from 'proxy-from-env';
import { type CheckResult, resultsOf } from './check-result';

const INTERNET_SETTINGS = String.raw`HKCU\Software\Microsoft\Windows\CurrentVersion\Internet Settings`;
const SYSTEM_PROXY: Record<string, { command: string; args: string[]; isOn: RegExp } | undefined> = {
  win32: { command: 'reg', args: ['query', INTERNET_SETTINGS], isOn: /ProxyEnable\s+REG_DWORD\s+0x1\b/ },
  darwin: { command: 'scutil', args: ['--proxy'], isOn: /\bHTTPEnable : 1\b/ },
};
const FIX =
  "Connect over stdio (cocos-mcp config CLIENT --stdio --write), or add 127.0.0.1 to NO_PROXY in the client's environment.";

/** A client may send even a call to this machine through a proxy, which then answers 502. */
export function checkProxy(
  port: number,
  isHttpInUse: boolean,
  platform: string = process.platform,
): CheckResult[] {
  const { note, problem } = resultsOf('proxy');
  // Its address may hold a password.
  if (getProxyForUrl(mcpUrl(port)))
    return [
      (isHttpInUse ? problem : note)(
        'HTTP_PROXY or ALL_PROXY sends calls to the Manager through a proxy.',
        FIX,
      ),
    ];
  const system = SYSTEM_PROXY[platform];
  // Clients that follow the system's proxy may ignore its own list of exceptions.
  if (!system || /127\.0\.0\.1|^\*$/.test(process.env.NO_PROXY ?? process.env.no_proxy ?? '')) return [];
  const { stdout, error } = spawnSync(system.command, system.args, { encoding: 'utf8', timeout: 5000 });
  if (error) return [note(`The system's proxy was not checked: ${error.message}`)];
  return system.isOn.test(stdout)
    ? [note('The system has a proxy, and some clients send calls to the Manager through it.', FIX)]
    : [];
}
