import { isDeepStrictEqual } from 'node:util';
import { Project } from '@cocos-mcp/project-model';
import { mergeFile, reportOf } from '@cocos-mcp/project-model/compare';
import { copyFixture } from '@test/projects';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FIXTURE_DOCUMENTS } from '../support/random-edits';
import { faultsOf } from '../support/well-formed';
import { changedFacts, factReader, isInEditorOrder, touches } from './facts';
import { brancher, histories } from './random-sides';

const numRuns = Number(process.env.COCOS_MCP_PROPERTY_RUNS ?? 3);

it.each(FIXTURE_DOCUMENTS)(
  'random edits of %s merge, and none is lost without a conflict',
  async (document) => {
    const root = copyFixture();
    const [branch, project] = [brancher(root, document), new Project(root)];
    const counts = { apart: 0, conflicted: 0 };
    const property = fc.asyncProperty(histories, async (history) => {
      const { base, sides, pairs } = await branch(history);
      const read = factReader(project, document, base);
      const before = read(base).facts;

      for (const { bytes } of sides) {
        expect(mergeFile('', { base, ours: base, theirs: bytes }).content).toBe(
          bytes.equals(base) ? base : bytes,
        );
        // With another line end, the unchanged side goes through the whole merge.
        const again = Buffer.from(`${base}\n`);
        expect(String(mergeFile('', { base: again, ours: bytes, theirs: base }).content)).toBe(String(bytes));
        const replayed = mergeFile('', { base: again, ours: base, theirs: bytes });
        expect(replayed.conflicts).toEqual([]);
        expect(read(replayed.content)).toEqual(read(bytes));
      }

      for (const [one, other] of pairs) {
        const [ours, theirs] = [one.bytes, other.bytes];
        const merged = mergeFile('', { base, ours, theirs });
        const isClean = merged.conflicts.length === 0;
        const mirrored = mergeFile('', { base, ours: theirs, theirs: ours }, () => 'theirs');
        const yielded = isClean ? merged : mergeFile('', { base, ours, theirs }, () => 'theirs');
        const story = JSON.stringify([one.ops, other.ops, merged.conflicts.map((each) => reportOf(each))]);
        for (const { content } of new Set([merged, mirrored, yielded])) {
          expect(faultsOf(String(content)), story).toEqual([]);
          expect(content === ours || content === theirs || isInEditorOrder(content), story).toBe(true);
        }
        expect(read(mirrored.content), story).toEqual(read(merged.content));
        expect(mirrored.conflicts.length, story).toBe(merged.conflicts.length);

        const both = [read(ours).facts, read(theirs).facts];
        const changes = both.map((side) => changedFacts(before, side));
        if (!isClean) counts.conflicted++;
        if (!touches(before, both, changes)) {
          counts.apart++;
          expect(
            merged.conflicts.filter(({ kind }) => kind !== 'order'),
            story,
          ).toEqual([]);
        }
        // The side that all conflicts go to loses nothing.
        for (const [index, { content }] of [merged, yielded].entries()) {
          const result = read(content).facts;
          const isFrom = (fact: string) => (side) => isDeepStrictEqual(side[fact], result[fact]);
          expect(
            changes[index].filter((fact) => !isFrom(fact)(both[index])),
            story,
          ).toEqual([]);
          expect(
            Object.keys(result).filter((fact) => !both.some(isFrom(fact))),
            story,
          ).toEqual([]);
        }
      }
    });
    await fc.assert(property, { seed: 38488, numRuns, endOnFailure: true });
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(0);
  },
);
