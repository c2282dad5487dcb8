import {
  type Change,
  type ErrorBody,
  type ErrorCode,
  toErrorBody,
  type WriteResult,
} from '@cocos-mcp/contract';
import { Silence } from '@cocos-mcp/project-model/rules';
import { type ActionContext, requirePermission } from '../ports/context';
import type { DirtyPolicy } from '../ports/host';
import type { WriteOptions, WriteStep } from '../ports/write-step';
import { errorsSince } from './editor-errors';
import { newProblemWarnings } from './new-problems';
import { preflight } from './preflight';
import { compareRevisions, currentRevisions, dryRunRevisions } from './revisions';

/** A host throws these before it has touched anything. */
const UNTOUCHED: ErrorCode[] = ['REVISION_CONFLICT', 'DOCUMENT_DIRTY', 'DISK_CHANGED'];

/** The one path of every write: preflight, compare revisions, execute, read back, report. */
export async function runWrite(
  context: ActionContext,
  options: WriteOptions,
  ownSteps: WriteStep[],
  /** More for the reply, worked out once the write is allowed and before anything changes. */
  describe?: () => Partial<WriteResult>,
): Promise<WriteResult> {
  const steps = context.importStep ? [context.importStep, ...ownSteps] : ownSteps;
  const policy = options.dirtyPolicy ?? 'reject';
  const work = steps.filter((step) => !step.unchanged);
  for (const permission of work.flatMap((step) => step.permissions ?? []))
    requirePermission(context, permission);
  const costs = await preflight(context, steps, options);
  compareRevisions(context.project, steps, options);

  const report = new WriteReport(steps, options.search);
  if (work.length === 0) return report.unchanged();
  const silence = new Silence(context.project.files);
  report.warnings.push(...costs, ...newProblemWarnings(context.project, work, silence));
  const silenced = work.reduce((sum, step) => sum + (step.silenced ?? 0), silence.count);
  const more = { ...describe?.(), silenced: silenced || undefined };
  if (options.dryRun) return { ...report.planned(work), ...more };
  const startedAt = Date.now();
  const runSteps = async (): Promise<void> => {
    for (const [index, step] of work.entries()) {
      if (report.stopped) report.skip(step, 'not tried');
      else await runStep(context, step, policy, report, index === 0);
      context.progress(index + 1, work.length);
    }
  };
  const { editor } = context.host;
  if (editor) report.warnings.push(...(await editor.keepingPlace(runSteps)));
  else await runSteps();
  // The write's own outcome stands, even if the console cannot be read.
  const errors = editor ? await errorsSince(editor, startedAt).catch(() => []) : [];
  return { ...report.executed(), ...more, editorErrors: errors.length > 0 ? errors : undefined };
}

async function runStep(
  context: ActionContext,
  step: WriteStep,
  policy: DirtyPolicy,
  report: WriteReport,
  isFirst: boolean,
): Promise<void> {
  try {
    step.seen?.requireUnchanged();
    const receipt = await step.execute(policy);
    report.warnings.push(...(receipt?.warnings ?? []));
    if (receipt?.saved === false) report.saved = false;
  } catch (error) {
    const body = toErrorBody(error);
    if (isFirst && UNTOUCHED.includes(body.code)) throw error;
    report.error = { ...body, code: body.code === 'INTERNAL' ? 'WRITE_FAILED' : body.code };
    if (UNTOUCHED.includes(body.code)) return report.skip(step, body.code);
    if (body.code === 'TIMEOUT') return report.lose(step);
  }
  context.project.refresh();
  try {
    const { changes, notApplied, revisions, warnings = [] } = await step.observe();
    delete report.revisions[step.url];
    Object.assign(report.revisions, revisions);
    report.changes.push(...report.named(step, changes));
    report.notApplied.push(...report.named(step, notApplied));
    report.warnings.push(...warnings);
  } catch (error) {
    const body = toErrorBody(error);
    report.error ??= { ...body, message: `${step.url} could not be read back: ${body.message}` };
    report.lose(step);
  }
}

class WriteReport {
  readonly changes: Change[] = [];
  readonly notApplied: Change[] = [];
  readonly revisions: Record<string, string>;
  readonly warnings: string[];
  error: ErrorBody | undefined;
  saved: false | undefined;
  private lost = false;

  constructor(
    private readonly steps: WriteStep[],
    private readonly search: WriteOptions['search'],
  ) {
    this.revisions = currentRevisions(steps);
    this.warnings = [...(search?.warnings ?? []), ...steps.flatMap((step) => step.warnings ?? [])];
  }

  /** Later steps may depend on earlier ones, so the first failure ends the write. */
  get stopped(): boolean {
    return this.error !== undefined || this.saved === false || this.notApplied.length > 0;
  }

  named(step: WriteStep, changes: Change[]): Change[] {
    return this.steps.length > 1 || this.search
      ? changes.map((change) => ({ asset: step.url, ...change }))
      : changes;
  }

  skip(step: WriteStep, reason: string): void {
    for (const change of this.named(step, step.planned())) this.notApplied.push({ ...change, reason });
  }

  /** The step may or may not have landed. */
  lose(step: WriteStep): void {
    this.lost = true;
    delete this.revisions[step.url];
  }

  unchanged(): WriteResult {
    return this.result('unchanged', 'verified');
  }

  planned(work: WriteStep[]): WriteResult {
    for (const step of work) for (const change of this.named(step, step.planned())) this.changes.push(change);
    return { ...this.result('planned', 'skipped'), revisions: dryRunRevisions(this.steps) };
  }

  executed(): WriteResult {
    if (this.lost) return this.result('unknown', 'skipped');
    return this.result(
      this.stopped ? 'partial' : 'applied',
      this.notApplied.length > 0 ? 'mismatch' : 'verified',
    );
  }

  private result(
    status: WriteResult['status'],
    verification: WriteResult['verification']['status'],
  ): WriteResult {
    const { revisions, changes, notApplied, saved, error } = this;
    const warnings = [...new Set(this.warnings)];
    return {
      status,
      revisions,
      verification: { status: verification },
      manifest: { changes, notApplied },
      saved,
      warnings,
      error,
    };
  }
}
