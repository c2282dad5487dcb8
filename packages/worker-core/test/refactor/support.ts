import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileOf, textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import { expect } from 'vitest';
import { change } from '../prefabs/support';

export const url = (name) => `db://assets/${name}`;

export const component = (name, body, head = '') => `import { _decorator, Component } from 'cc';
${head}
const { ccclass, property } = _decorator;
@ccclass('${name}')
export class ${name} extends Component {
${body}
}
`;

/** A copy of the sample game with more files, by their path under `assets/`. */
export async function gameWith(files = {}) {
  const root = copyFixture();
  const agent = inProcess(root);
  const put = (name, content) => {
    mkdirSync(dirname(fileOf(root, url(name))), { recursive: true });
    writeFileSync(fileOf(root, url(name)), content);
  };
  for (const [name, content] of Object.entries(files)) put(name, content);
  await agent.ok('asset_edit.refresh');
  return {
    ...agent,
    root,
    put,
    text: (name) => textOf(root, url(name)),
    rename: (name, member, to) => change(agent, 'project_edit.rename', { class: name, member, to }),
    move: (from, to) => change(agent, 'asset_edit.move', { asset: url(from), to: url(to) }),
    async expectSound() {
      expect((await agent.ok('project_query.check')).problems).toEqual([]);
      expect(await agent.ok('project_query.diagnostics')).toMatchObject({ status: 'clean' });
    },
  };
}
