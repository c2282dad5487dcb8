import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { textOf } from '@test/documents';
import { makeHome } from '@test/home';
import { copyFixture, projectIdOf, scratchFolder } from '@test/projects';
import { serve } from '@test/serve';
import { describe, expect, it, onTestFinished } from 'vitest';
import { standInModel } from './stand-in-model';

const FOLDER = process.env.COCOS_MCP_CLIENTS;
if (!FOLDER) console.warn('Skipped the real MCP clients: COCOS_MCP_CLIENTS is not set.');

const document = 'db://assets/scenes/Menu.scene';
const PROMPT = 'Change the title.';

/** How to start each in a project, with a model at `url`. It waits for our server, and asks a person nothing. */
const CLIENTS = {
  codex: (url, root) => ({
    command: [
      'codex',
      'exec',
      '--skip-git-repo-check',
      '-c',
      'mcp_servers.cocos.required=true',
      '-c',
      'mcp_servers.cocos.default_tools_approval_mode="approve"',
      PROMPT,
    ],
    files: {
      '.codex/config.toml': `model = "stand-in"\nmodel_provider = "local"\n[model_providers.local]\nname = "local"\nbase_url = "${url}"\n[projects.${JSON.stringify(root)}]\ntrust_level = "trusted"\n`,
    },
  }),
  'gemini-cli': (url) => ({
    command: ['gemini', '--approval-mode', 'yolo', '--model', 'gemini-2.5-pro', '--prompt', PROMPT],
    env: { GEMINI_API_KEY: 'none', GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    files: { '.gemini/settings.json': '{"security":{"auth":{"selectedType":"gemini-api-key"}}}' },
  }),
  'claude-code': (url) => ({
    command: ['claude', '--print', PROMPT, '--mcp-config', '.mcp.json', '--allowedTools', 'mcp__cocos'],
    env: {
      ANTHROPIC_API_KEY: 'none',
      ENABLE_TOOL_SEARCH: 'false',
      ANTHROPIC_BASE_URL: url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
  }),
};

describe.runIf(FOLDER).each(['stdio', 'http'])('over %s', (transport) => {
  it.each(Object.keys(CLIENTS))(
    'a model reads and writes through %s',
    { timeout: 300_000 },
    async (client) => {
      const [root, person, home] = [copyFixture(), scratchFolder(), await makeHome()];
      onTestFinished(home.killManager);
      const projectId = projectIdOf(root);
      const model = await standInModel([
        ['scene_query', () => ({ action: 'get', projectId, document, node: 'Canvas/Title' })],
        [
          'scene_edit',
          (sent) => ({
            action: 'batch',
            projectId,
            document,
            ops: [{ op: 'set', node: 'Canvas/Title', components: { Label: { string: '你好' } } }],
            expectedRevisions: { [document]: /revision[\\":]+(r[\da-f]{10})/.exec(sent)?.[1] },
          }),
        ],
      ]);
      onTestFinished(model.close);
      const { command, env, files } = CLIENTS[client](model.url, root);
      // Clients give their servers few variables, so the state folder is the one in this home.
      const all = {
        ...files,
        '.cocos-mcp/config.json': JSON.stringify({ formatVersion: 1, desiredPort: home.port }),
      };
      for (const [name, content] of Object.entries(all)) {
        mkdirSync(dirname(join(person, name)), { recursive: true });
        writeFileSync(join(person, name), content);
      }
      if (transport === 'http') onTestFinished((await serve(root, { home })).close);
      const setUp = await home.run([
        'config',
        client,
        root,
        '--write',
        ...(transport === 'stdio' ? ['--stdio'] : []),
      ]);
      expect(setUp.code).toBe(0);

      const proxy = { HTTPS_PROXY: model.url, HTTP_PROXY: model.url, NO_PROXY: '127.0.0.1' };
      const running = promisify(execFile)(join(FOLDER, 'node_modules/.bin', command[0]), command.slice(1), {
        cwd: root,
        env: { PATH: process.env.PATH, HOME: person, ...proxy, ...env },
        timeout: 280_000,
      });
      running.child.stdin.end();
      const { stdout, stderr } = await running;
      expect(textOf(root, document), stdout + stderr).toContain('你好');
      const { ops, expectedRevisions } = model.schemas.scene_edit.properties;
      expect([ops.items.additionalProperties, expectedRevisions.additionalProperties]).toEqual([true, true]);
    },
  );
});
