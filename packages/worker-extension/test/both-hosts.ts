import type { Change } from '@cocos-mcp/contract';
import type { Agent, Answer } from '@test/agent';
import { type Creator, type CreatorOptions, startCreator } from '@test/creator';
import { copyFixture } from '@test/projects';
import { type Served, serve } from '@test/serve';
import { expect } from 'vitest';
import { meaningOf } from './meaning';

const VERIFIED = { status: 'applied', verification: { status: 'verified' } };

/** New things get their ids from the host, and only a live engine reports the sizes and places that it works out. */
function comparable(changes: Change[], onFiles: Change[]) {
  const recomputed = ({ node, property }: Change) =>
    ['contentSize', 'position'].includes(property ?? '') &&
    !onFiles.some((other) => other.node === node && other.property === property);
  return changes.filter((change) => !recomputed(change)).map(({ id, ...change }) => change);
}

/** One by one, also where the reply has grouped them. */
async function changesOf(agent: Agent, { body: { manifest } }: Answer): Promise<Change[]> {
  if (!manifest.cursor) return manifest.changes;
  const changes = [];
  for (let page = manifest; page.cursor; changes.push(...page.changes))
    page = await agent.ok('project_query.manifest', { cursor: page.cursor });
  return changes;
}

/** Two copies of a project, one in the simulator and one headless, that get the same calls. */
export class BothHosts {
  private constructor(
    readonly creator: Creator,
    readonly headless: Served,
  ) {}

  static async start(options: CreatorOptions, copy: () => string = copyFixture) {
    return new BothHosts(...(await Promise.all([startCreator({ ...options, root: copy() }), serve(copy())])));
  }

  async close() {
    await Promise.all([this.creator.close(), this.headless.close()]);
  }

  async call(call: (agent: Agent) => Promise<Answer>) {
    await this.creator.sim.resetMessages();
    const [live, file] = await Promise.all([call(this.creator), call(this.headless)]);
    expect(await this.creator.sim.dialogs()).toEqual([]);
    expect(await this.creator.sim.heldFileWrites()).toEqual([]);
    return { live, file };
  }

  /** Expects a verified write with the same manifest and the same saved documents, and names the route that Creator took. */
  async write(documents: string[], call: (agent: Agent) => Promise<Answer>) {
    const { live, file } = await this.call(call);
    expect(file.body, file.text).toMatchObject(VERIFIED);
    expect(live.body, live.text).toMatchObject(VERIFIED);
    expect(live.body.editorErrors).toBeUndefined();
    const changes = await changesOf(this.headless, file);
    expect(comparable(await changesOf(this.creator, live), changes)).toEqual(comparable(changes, changes));
    await this.expectSame(documents);
    const sent = await this.creator.sim.messages();
    return sent.some(({ message }) => message === 'scene/begin-recording') ? 'messages' : 'file';
  }

  async expectSame(documents: string[]) {
    await this.creator.sim.settled();
    for (const url of documents)
      expect(meaningOf(this.creator.root, url)).toEqual(meaningOf(this.headless.root, url));
  }
}
