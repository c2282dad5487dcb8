import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@test/projects';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { checkProxy } from '../src/doctor/proxy-check';

beforeEach(() => {
  for (const name of Object.keys(process.env).filter((each) => /proxy$/i.test(each)))
    vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

it('finds a proxy in the environment, and keeps its address to itself', () => {
  vi.stubEnv('ALL_PROXY', 'socks5://me:secret@127.0.0.1:7890');
  expect(checkProxy(38488, true)).toMatchObject([
    { status: 'problem', fix: expect.stringContaining('NO_PROXY') },
  ]);
  expect(checkProxy(38488, false)).toMatchObject([{ status: 'note' }]);
  expect(JSON.stringify(checkProxy(38488, true))).not.toContain('secret');
  vi.stubEnv('NO_PROXY', 'localhost,127.0.0.1');
  expect(checkProxy(38488, true)).toEqual([]);
});

it.skipIf(process.platform === 'win32').each([
  ['darwin', 'scutil', '  HTTPEnable : 1'],
  ['win32', 'reg', '    ProxyEnable    REG_DWORD    0x1'],
])("finds the system's proxy on %s, from a stand-in for %s", (platform, command, line) => {
  const folder = scratchFolder();
  const prints = (text) =>
    writeFileSync(join(folder, command), `#!/bin/sh\necho '${text}'\n`, { mode: 0o755 });
  vi.stubEnv('PATH', folder);
  expect(checkProxy(38488, true, platform)[0].message).toContain('not checked');
  prints(line);
  expect(checkProxy(38488, true, platform)[0].message).toContain('has a proxy');
  prints(line.replace(/1$/, '0'));
  expect(checkProxy(38488, true, platform)).toEqual([]);
});
