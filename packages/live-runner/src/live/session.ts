import assert from 'node:assert/strict';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { candidateDigest, type LiveCaseResult, type LiveEvidence, sha256 } from '@cocos-mcp/contract';
import { type CaseContext, type LiveCase, NotRun } from '../cases/case';
import { readFolder } from '../fixture/candidate';
import { FixtureAgent } from '../fixture/fixture-agent';
import type { Fixture } from '../fixture/fixtures';
import type { ManagerLink } from '../fixture/manager-link';
import { EXTENSION_NAME, REPOSITORY } from '../fixture/paths';
import type { Patience } from '../fixture/waiting';
import { switchesIn } from '../probe/exchange';
import { differences, editorOf, probeBoth } from './comparison';
import { readCheckout, summaryOf, writeEvidence } from './evidence';
import { redact } from './redact';

export interface RunPlan {
  mode: LiveEvidence['mode'];
  cases: LiveCase[];
  /** False when only some of the mode's cases were asked for. */
  whole: boolean;
  /** Where the evidence goes. Undefined to write none. */
  evidenceFolder: string | undefined;
  release: boolean;
  /** Compare replies even when the editor is the simulator. */
  compare: boolean;
  /** Someone will open the preview in a browser, although the editor is the simulator. */
  browser: boolean;
  patience: Patience;
}

/** The longest wait for one thing inside a case. */
const CASE_PATIENCE = 120_000;

async function runCase(one: LiveCase, context: CaseContext): Promise<LiveCaseResult> {
  const { id, actions } = one;
  try {
    await one.run(context);
    const uncalled = actions.filter((action) => !context.agent.called.has(action));
    assert.ok(uncalled.length === 0, `The case never called ${uncalled.join(', ')}.`);
    return { id, actions, status: 'passed' };
  } catch (error) {
    return {
      id,
      actions,
      status: error instanceof NotRun ? 'skipped' : 'failed',
      message: (error as Error).message,
    };
  }
}

async function runCases(
  plan: RunPlan,
  link: ManagerLink,
  fixtures: Fixture[],
  hasBrowser: boolean,
): Promise<LiveCaseResult[]> {
  const results: LiveCaseResult[] = [];
  const patience = { ...plan.patience, milliseconds: Math.min(plan.patience.milliseconds, CASE_PATIENCE) };
  for (const one of plan.cases) {
    const [agent, other] = fixtures.map(
      (fixture) => new FixtureAgent(link, fixture, one.kind === 'read', patience),
    );
    if (!agent || patience.signal.aborted) break;
    const started = Date.now();
    const result = await runCase(one, {
      agent,
      other,
      hasBrowser,
      scratch: `db://assets/live/${one.id.toLowerCase()}`,
    });
    results.push(result);
    console.log(
      `${result.status.toUpperCase().padEnd(7)} ${one.id}  ${one.title} (${Date.now() - started} ms)`,
    );
    if (result.message) console.log(result.message.replace(/^/gm, '        '));
  }
  return results;
}

async function compareWithSimulator(
  fixture: Fixture,
  patience: Patience,
  labels: Record<string, string>,
): Promise<Pick<LiveEvidence, 'simulatorDifferences' | 'switches'>> {
  try {
    const [real, simulated] = redact(await probeBoth(fixture, patience), labels);
    const [found, switches] = [differences(real, simulated), switchesIn(real)];
    console.log(`\nThe editor's replies differ from the simulator's in ${found.length} places.`);
    for (const probe of new Set(found.map((one) => one.probe))) {
      const [first, ...rest] = found.filter((one) => one.probe === probe);
      const more = rest.length > 0 ? `, and ${rest.length} more` : '';
      console.log(`  ${probe} at "${first?.at}": ${first?.creator} against ${first?.simulator}${more}`);
    }
    console.log("\nThe simulator's switches, as this editor settles them:");
    for (const [name, on] of Object.entries(switches)) console.log(`  ${name}: ${JSON.stringify(on)}`);
    return { simulatorDifferences: found, switches };
  } catch (error) {
    console.log(`\nThe comparison with the simulator was not run: ${(error as Error).message}`);
    return {};
  }
}

/** Runs the plan on fixtures that are open and ready, and reports. True when nothing failed or was cut short. */
export async function runSession(
  plan: RunPlan,
  link: ManagerLink,
  fixture: Fixture,
  others: Fixture[] = [],
): Promise<boolean> {
  const { mode, patience } = plan;
  const checkout = await readCheckout();
  const editors = await Promise.all([fixture, ...others].map((one) => editorOf(one, patience)));
  const editor = editors.find(({ kind }) => kind === 'simulator') ?? (await editorOf(fixture, patience));
  const extension = readFolder(join(fixture.path, 'extensions', EXTENSION_NAME));
  const { programDigest = '', pid } = await link.status();
  if (!extension.some(([, bytes]) => sha256(bytes) === programDigest)) {
    console.log(
      'The Manager that was already running is from another build, so the release gate will refuse this run.',
    );
  }

  const cases = await runCases(plan, link, [fixture, ...others], editor.kind === 'creator' || plan.browser);
  const labels = {
    [fixture.path]: '<project>',
    [REPOSITORY]: '<repository>',
    [tmpdir()]: '<temp>',
    [homedir()]: '<home>',
  };
  const compares = mode !== 'attach' && (plan.compare || (editor.kind === 'creator' && plan.whole));
  const comparison = compares ? await compareWithSimulator(fixture, patience, labels) : {};
  const sameManager = (await link.status().catch(() => undefined))?.pid === pid;
  if (!sameManager) console.log('The Manager ended or was replaced during the run.');
  const finished = sameManager && !patience.signal.aborted;
  const evidence: LiveEvidence = {
    formatVersion: 1,
    mode,
    editor,
    platform: `${process.platform}-${process.arch}`,
    ...checkout,
    candidateDigest: candidateDigest(extension),
    managerDigest: programDigest,
    finishedAt: new Date().toISOString(),
    complete: plan.whole && finished,
    cases: redact(cases, labels),
    ...comparison,
  };
  console.log(['', ...summaryOf(evidence)].join('\n'));
  if (plan.evidenceFolder) console.log(`Evidence: ${writeEvidence(plan.evidenceFolder, evidence)}`);
  patience.signal.throwIfAborted();
  return (
    finished &&
    cases.every(({ status }) => status !== 'failed') &&
    cases.some(({ status }) => status === 'passed')
  );
}
