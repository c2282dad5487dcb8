import { Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { hasMergeMarkers } from '@cocos-mcp/project-model/documents';
import { locate } from '../../assets/entries';
import { listText, shortList } from '../../lists';
import { ALL, choicesIn, lostUuidWarnings, openConflicts } from '../../merge/choices';
import { conflictReporter } from '../../merge/conflict-reports';
import type { Choices, FileMerge } from '../../merge/file-merge';
import { MergeInProgress } from '../../merge/merge-in-progress';
import { mergeStep } from '../../merge/merge-step';
import { pageOf } from '../../paging';
import { currentRevisions } from '../../pipeline/revisions';
import { runWrite } from '../../pipeline/run-write';
import type { Handler } from '../../ports/context';
import type { WriteStep } from '../../ports/write-step';

const MAX_OTHERS = 20;

interface Plan {
  merge: FileMerge;
  earlier: Choices;
  fresh: Choices;
  step: WriteStep;
}

function urlOf(project: Project, document: string): string {
  return document.startsWith('settings/') ? document : locate(project, document).url;
}

function requireNoStrayMarkers(project: Project, url: string): void {
  const path = project.assets.fileAt(url);
  if (!path || !hasMergeMarkers(project.files.text(path, url) ?? '')) return;
  throw new Refusal(
    'UNREADABLE_FILE',
    `${url} has markers, but Git does not list it as unmerged, so its three versions are not known.`,
    'If the merge is not committed yet, git checkout --merge FILE lists it again. Otherwise restore it with Git.',
  );
}

export const merge: Handler<'project_edit.merge'> = async (input, context) => {
  const { project } = context;
  const resolve = input.resolve ?? {};
  const only = input.document === undefined ? undefined : urlOf(project, input.document);
  const progress = new MergeInProgress(project, only);
  if (only && progress.files.length + progress.others.length === 0) requireNoStrayMarkers(project, only);

  const plans: Plan[] = [];
  for (const file of progress.files) {
    const earlier = progress.choicesFor(file);
    const fresh = choicesIn(file, earlier, resolve);
    const settled = openConflicts(file, { ...earlier, ...fresh }).length === 0;
    const step = await mergeStep(context, file, file.content(earlier, fresh), settled);
    step.warnings?.push(...lostUuidWarnings(project, file, fresh));
    plans.push({ merge: file, earlier, fresh, step });
  }
  const unknown = Object.keys(resolve).filter(
    (id) => id !== ALL && !plans.some(({ fresh }) => Object.hasOwn(fresh, id)),
  );
  if (unknown.length > 0)
    throw new Refusal(
      'INVALID_ARGUMENT',
      `No open conflict has the id ${listText(unknown, 5)}.`,
      'List them with no resolve.',
    );

  const onlyLists = input.resolve === undefined && input.expectedRevisions === undefined;
  // What would stop the write, such as unsaved edits in Creator, does not stop a list.
  const steps = plans.map(({ step }) =>
    onlyLists ? { ...step, preflight: undefined, permissions: [] } : step,
  );
  const dryRun = input.dryRun || onlyLists;
  const result = await runWrite(
    { ...context, importStep: undefined },
    { ...input, dryRun, search: { warnings: [] } },
    steps,
  );
  const open = plans.flatMap(({ merge: file, earlier, fresh, step }) => {
    const failed =
      result.manifest.notApplied.some(({ asset }) => asset === step.url) || result.status === 'unknown';
    const choices = failed ? earlier : { ...earlier, ...fresh };
    if (!dryRun) progress.remember(file, choices);
    const report = conflictReporter(project, file);
    return openConflicts(file, choices).map((conflict) => () => report(conflict));
  });
  return {
    ...result,
    // One for each file, so that the next call may be about any of them.
    ...(dryRun && { revisions: currentRevisions(steps) }),
    total: open.length,
    conflicts: pageOf(open, undefined, (report) => report()).entries,
    others: shortList(
      progress.others.map((text) => text.slice(0, 400)),
      MAX_OTHERS,
    ),
    next: nextStep(open.length, dryRun && result.status === 'planned'),
  };
};

function nextStep(open: number, isPending: boolean): string | undefined {
  if (open > 0)
    return 'Pass resolve {"<id>":"ours"|"theirs"} with these revisions. "ours" keeps what the file has now.';
  return isPending ? 'Repeat the call with these revisions as expectedRevisions.' : undefined;
}
