import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyFixture } from '@test/projects';
import { serve } from '@test/serve';
import { describe, expect, it, onTestFinished } from 'vitest';

const FILE = 'settings/cocos-mcp.json';
const CREATE = { asset: 'db://assets/notes.txt', content: '' };

describe.skipIf(process.platform === 'win32')('permissions that cannot be reached', () => {
  it.each([
    ['a link that leads nowhere', FILE, (path: string) => symlinkSync('gone', path)],
    ['a folder', FILE, (path: string) => mkdirSync(path)],
    ['behind a link that leads nowhere', 'settings', (path: string) => symlinkSync('gone', path)],
    // Root may enter any folder, so this stands for one that may not be entered.
    ['behind a link to itself', 'settings', (path: string) => symlinkSync(path, path)],
  ])('grant nothing when the file is %s', async (_, name, replace) => {
    const root = copyFixture();
    writeFileSync(join(root, FILE), '{"permissions":{"asset":false}}');
    const game = await serve(root);
    onTestFinished(() => game.close());
    const code = async () => (await game.call('asset_edit.create', CREATE)).body.error?.code;
    expect(await code()).toBe('PERMISSION_DENIED');
    rmSync(join(root, name), { recursive: true });
    replace(join(root, name));
    expect(await code()).toBe('PROJECT_REFUSED');
  });
});
