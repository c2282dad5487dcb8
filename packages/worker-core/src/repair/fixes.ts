import { type ActionInput, type ActionOutput, type Change, didYouMean, Refusal } from '@cocos-mcp/contract';
import { classIdOfUuid, type Project, uuidOfClassId } from '@cocos-mcp/project-model';
import type { ClassInfo } from '@cocos-mcp/project-model/classes';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { dropRecords, recordsOf } from '@cocos-mcp/project-model/prefabs';
import { type ClassTest, rebindClass, renameField, renameHandler } from '@cocos-mcp/project-model/repair';
import { ScriptFacts } from '@cocos-mcp/project-model/scripts';
import { scopeOf } from '../assets/entries';
import { withAllScripts } from '../assets/unimported';
import { distinct } from '../lists';
import { findClass } from '../lookup/nodes';
import { recordPlace } from '../manifest/overrides';
import { pageOf } from '../paging';
import { runWrite } from '../pipeline/run-write';
import type { ActionContext } from '../ports/context';
import type { WriteStep } from '../ports/write-step';
import { DocumentStep } from '../scene/document-step';
import { describeMissing, traceClasses } from './missing-scripts';
import { assetReplacement } from './replace-asset';
import { SavedFiles } from './saved-files';

type Input = ActionInput<'project_edit.repair'>;
type Field = 'from' | 'to' | 'class';

const FIELDS: Record<Input['fix'], Field[]> = {
  script: ['from', 'to'],
  asset: ['from', 'to'],
  property: ['class', 'from', 'to'],
  handler: ['class', 'from', 'to'],
  stale_overrides: [],
};
const EVERY_DOCUMENT = [''];
const MAX_MISSING_SCRIPTS = 20;

function requireFields(input: Input, optional: boolean): Record<Field, string> {
  const wanted = FIELDS[input.fix];
  for (const field of ['from', 'to', 'class'] as const) {
    const given = input[field] !== undefined;
    if (given === wanted.includes(field) || (optional && !given)) continue;
    throw new Refusal('INVALID_ARGUMENT', `The ${input.fix} fix ${given ? 'takes no' : 'needs'} ${field}.`);
  }
  return { from: input.from ?? '', to: input.to ?? '', class: input.class ?? '' };
}

function scriptClass(project: Project, name: string): ClassInfo & Required<Pick<ClassInfo, 'script'>> {
  const info = findClass(project.classes, name);
  if (info.script) return { ...info, script: info.script };
  throw new Refusal('INVALID_VALUE', `${info.name} is the engine's class, not a script's.`);
}

/** The `__type__` that a uuid, class id, or the name of a class that may be gone stands for. */
function savedType(project: Project, from: string): string {
  if (/^[0-9a-f]{8}-[0-9a-f-]{27}$/.test(from)) return classIdOfUuid(from);
  return uuidOfClassId(from) || project.classes.find(from).length === 0
    ? from
    : scriptClass(project, from).id;
}

export class Repair {
  private readonly files: SavedFiles;
  private readonly project: Project;

  constructor(
    private readonly context: ActionContext,
    private readonly input: Input,
  ) {
    this.project = context.project;
    this.files = new SavedFiles(context, scopeOf(context.project, input.under));
  }

  async run(): Promise<ActionOutput<'project_edit.repair'>> {
    const { context, input, files } = this;
    const suggests = input.fix === 'script' && input.to === undefined;
    const fields = requireFields(input, suggests);
    // A script that was moved without its meta is the likeliest replacement of all.
    if (suggests) return this.suggestScripts(withAllScripts(context));
    const steps = await this.steps(fields);
    if (steps.length === 0 && input.from !== undefined)
      files.warnings.add(`No saved data has ${JSON.stringify(input.from)}.`);
    return runWrite(context, { ...input, search: { warnings: [...files.warnings] } }, steps);
  }

  private steps({ from, to, class: className }: Record<Field, string>): Promise<WriteStep[]> {
    const { project, files } = this;
    const isA =
      (info: ClassInfo): ClassTest =>
      (id) =>
        project.classes.isA(id, info.id);
    switch (this.input.fix) {
      case 'script':
        return this.rebind(savedType(project, from), scriptClass(project, to));
      case 'asset':
        return files.steps(assetReplacement(project, from, to), { before: from, after: to });
      case 'property': {
        const info = scriptClass(project, className);
        requireRenamed(info.script, 'property', Object.keys(info.fields), from, to);
        return files.steps(renameField(project.classes, isA(info), from, to), {
          property: 'property name',
          before: from,
          after: to,
        });
      }
      case 'handler': {
        const info = scriptClass(project, className);
        requireRenamed(info.script, 'method', info.script.methods, undefined, to);
        return files.steps(renameHandler(project.classes, isA(info), from, to), { before: from, after: to });
      }
      case 'stale_overrides':
        return this.dropStale();
    }
  }

  private async suggestScripts(project: Project): Promise<ActionOutput<'project_edit.repair'>> {
    const { files, input } = this;
    const type = input.from === undefined ? undefined : savedType(project, input.from);
    const documents = await files.documents(type === undefined ? EVERY_DOCUMENT : [type]);
    const traced = [
      ...traceClasses(
        documents,
        type === undefined ? new ScriptFacts(project).absence : (each) => each === type,
      ),
    ];
    const described = traced.slice(0, MAX_MISSING_SCRIPTS).map((entry) => describeMissing(project, ...entry));
    const { entries: missing } = pageOf(described, undefined, (entry) => entry);
    if (missing.length < traced.length)
      files.warnings.add(
        `${traced.length - missing.length} more scripts are missing: name one as from, or limit the call with under.`,
      );
    const holders = new Set(traced.slice(0, missing.length).flatMap(([, each]) => [...each.documents]));
    return {
      status: 'unchanged',
      revisions: Object.fromEntries([...holders].map(({ asset, tree }) => [asset.url, revisionOf(tree)])),
      verification: { status: 'skipped' },
      manifest: { changes: [], notApplied: [] },
      missing,
      warnings: files.warnings.size > 0 ? [...files.warnings] : undefined,
      next:
        missing.length > 0 ? 'To rebind one, repeat with from, to (a class) and these revisions.' : undefined,
    };
  }

  private async rebind(type: string, info: ClassInfo): Promise<WriteStep[]> {
    const { project, files } = this;
    if (type === info.id) return [];
    const traces = traceClasses(await files.documents([type]), (each) => each === type).get(type)?.traces;
    if (traces && (traces.isComponent !== (info.kind === 'component') || info.abstract)) {
      const needed = traces.isComponent ? 'a component that can be added' : 'a data class';
      throw new Refusal('INVALID_VALUE', `The saved objects need ${needed}, which ${info.name} is not.`);
    }
    const lacks = traces?.lackedBy(info) ?? [];
    if (lacks.length > 0)
      files.warnings.add(
        `${info.name} lacks ${lacks.join(', ')}. Creator drops such values when it next saves; the fixes "property" and "handler" rename them.`,
      );
    const before = project.classes.byId(type)?.name ?? this.input.from;
    return files.steps(rebindClass(type, info.id), { component: info.name, before, after: info.name });
  }

  private async dropStale(): Promise<WriteStep[]> {
    const { context, project, files } = this;
    return (await files.documents(['"cc.TargetInfo"'])).flatMap((document) => {
      const { source } = document;
      const stale = recordsOf(source).filter(({ state }) => state === 'stale');
      if (stale.length === 0) return [];
      const summary = distinct(
        stale.map(
          (record): Change => ({
            kind: 'deleted',
            ...recordPlace(project, source, record),
            before: 'stale override',
          }),
        ),
      );
      return new DocumentStep(
        context,
        document,
        dropRecords(source.document, stale, project.documents.prefabs),
        { summary },
      );
    });
  }
}

/** The script must have the new name already: the engine would drop what it cannot place. */
function requireRenamed(
  script: NonNullable<ClassInfo['script']>,
  what: string,
  names: string[],
  gone: string | undefined,
  to: string,
): void {
  if (gone !== undefined && names.includes(gone)) {
    throw new Refusal(
      'INVALID_VALUE',
      `${script.url} still declares ${gone}.`,
      'Rename it in the script first.',
    );
  }
  if (names.includes(to) || !script.complete) return;
  throw new Refusal(
    'UNKNOWN_PROPERTY',
    `${script.url} has no ${what} ${JSON.stringify(to)}.${didYouMean(to, names)}`,
    'Rename it in the script first.',
  );
}
