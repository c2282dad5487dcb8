import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyFixture } from '../test-support/projects';
import { serve } from '../test-support/serve';
import { median, millisecondsOf, type Row, ratioRow } from './row';

const SCRIPTS = 2000;
const ROUNDS = 5;

/** It imports an earlier script, and every fifth has an error, so that the errors take several pages. */
function script(index: number): string {
  return `import { _decorator, Component, Label, tween, Vec3 } from 'cc';
import { ${index > 0 ? `Part${index >> 1} as Other } from './Part${index >> 1}'` : "Coin as Other } from '../scripts/Coin'"};
const { ccclass, property } = _decorator;
@ccclass('Part${index}')
export class Part${index} extends Component {
  @property(Label) label: Label | null = null;
  start() {
    const others = this.getComponentsInChildren(Other).map(({ node }) => node.position.clone());
    tween(this.node).to(1, { position: others[0] ?? new Vec3() }).start();
    if (this.label) this.label.string = ${index % 5 === 0 ? 'others.length' : 'others.join()'};
  }
}
`;
}

export async function diagnosticsAgain(): Promise<Row[]> {
  const root = copyFixture();
  mkdirSync(join(root, 'assets/parts'));
  for (let index = 0; index < SCRIPTS; index++)
    writeFileSync(join(root, `assets/parts/Part${index}.ts`), script(index));
  const served = await serve(root);
  let cursor: string | undefined;
  const check = async (args: { cursor?: string }): Promise<void> => {
    let page = await served.ok('project_query.diagnostics', args);
    while (page.status === 'running') page = await served.ok('project_query.job', { job: page.job });
    assert.equal(page.total, SCRIPTS / 5);
    cursor ??= page.cursor;
  };
  try {
    const first = await millisecondsOf(() => check({}));
    assert(cursor);
    const rows: Row[] = [];
    for (const [name, args] of Object.entries({ again: {}, 'next page': { cursor } })) {
      const times: number[] = [];
      for (let round = 0; round < ROUNDS; round++) times.push(await millisecondsOf(() => check(args)));
      rows.push(
        ratioRow(`Diagnostics of ${SCRIPTS} scripts, ${name}`, median(times), first, 0.05, 'the first'),
      );
    }
    return rows;
  } finally {
    await served.close();
  }
}
