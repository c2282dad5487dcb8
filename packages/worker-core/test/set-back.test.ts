import { copyCorpusProject, corpusProjects, hasCorpus } from '@test/projects';
import { describe, expect, it } from 'vitest';
import { setAndSetBack } from './support/set-back';

/** Stored values that no call may write: a missing asset, a handler that leads nowhere, a number outside its enum. */
const BROKEN = /ASSET_NOT_FOUND|takes a target node and a handler|srcBlendFactor takes one of/;

describe.runIf(hasCorpus('setting every kind of stored value back'))('every kind of stored value', () => {
  it.each(corpusProjects())('%s: is set back from the manifest', { timeout: 600_000 }, async (name) => {
    const results = await setAndSetBack(copyCorpusProject(name));
    const having = (outcome) => results.filter((result) => result.outcome === outcome);
    console.log(
      `${name}: ${having('restored').length} of ${results.length} restored, ${having('refused').length} refused`,
    );
    expect(having('refused').filter(({ detail }) => !BROKEN.test(detail))).toEqual([]);
    // Its setter also sets the scrolling axes, which this file has the wrong way round.
    expect(having('differs').filter(({ kind }) => kind !== 'cc.PageView.direction')).toEqual([]);
    // Only a link can come back in another form or place.
    expect(having('rewritten').filter(({ hasLinks }) => !hasLinks)).toEqual([]);
    expect(having('restored').length).toBeGreaterThan(150);
  });
});
