import { posix } from 'node:path';
import { type ActionInput, Refusal, toErrorBody, type WriteResult } from '@cocos-mcp/contract';
import { type JsonObject, memoized, type Project } from '@cocos-mcp/project-model';
import { ASSETS_URL } from '@cocos-mcp/project-model/assets';
import type { ClassInfo } from '@cocos-mcp/project-model/classes';
import { holdsSavedData, isCode, isDocumentUrl } from '@cocos-mcp/project-model/kinds';
import { filesWithText } from '@cocos-mcp/project-model/references';
import { type Correction, renameClass, renameField, renameHandler } from '@cocos-mcp/project-model/repair';
import { requireNoBlindSpots } from '../assets/blind-spots';
import { revisionsAt } from '../assets/entries';
import { listText } from '../lists';
import { type ActionContext, requirePermission } from '../ports/context';
import type { WriteStep } from '../ports/write-step';
import { SavedFiles } from '../repair/saved-files';
import { ClipEvents } from './clip-events';
import { followMove } from './follow-move';
import { declares, refuseNameOfFileAlone, renamedClass, sharesMember } from './half-renamed';
import { type Located, stringsOf, unreadWithContent } from './mentions';
import { type Move, planMove, withMove } from './move-step';
import { findSubject, renameInCode, requireNoNewErrors, type Subject } from './rename-code';
import { runRefactor, whileClosed } from './run-refactor';
import { ScriptEdits } from './script-edits';

const IDENTIFIER = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;
const TAKES_CLASS_NAME = /Component|ClassByName|^ccclass$/;
/** Nodes, scenes, clips and events are often named like a class or a member. */
const TAKES_OTHER_NAME = /Scene|Child|^(find|Node|load|play|crossFade|on|once|off|emit|log|warn|error|menu)$/;
const MAX_DOUBTS = 20;

export class Rename {
  private readonly project: Project;
  private readonly subject: Subject;
  /** Set when the code has the new name in place of the old: the refusal, should nothing be left to finish. */
  private unknownName: unknown;
  private readonly edits: ScriptEdits;
  private declaredIn?: string;
  private doubts: { url: string; line?: number; start?: number }[] = [];

  constructor(
    private readonly context: ActionContext,
    private readonly input: ActionInput<'project_edit.rename'>,
  ) {
    const { project } = context;
    if (!IDENTIFIER.test(input.to))
      throw new Refusal('INVALID_VALUE', `${JSON.stringify(input.to)} is no name that code can have.`);
    const mayUseName = ({ url }: { url: string }): boolean =>
      isCode(url) || holdsSavedData({ url }) || !posix.extname(url);
    requireNoBlindSpots(unreadWithContent(project).filter(mayUseName));
    this.project = project;
    try {
      this.subject = findSubject(project, input.class);
      if (input.member === undefined) refuseNameOfFileAlone(this.subject, input.class, input.to);
    } catch (error) {
      const renamed = input.member === undefined && renamedClass(project, input.class, input.to);
      if (!renamed) throw error;
      [this.subject, this.unknownName] = [renamed, error];
    }
    this.edits = new ScriptEdits(project);
  }

  async run(): Promise<WriteResult> {
    const { context, input, project, subject, edits } = this;
    if (!this.unknownName) this.renameCode();
    const move = input.member === undefined ? this.fileMove() : undefined;
    const texts = edits.texts();
    const diagnostics = texts.size > 0 ? requireNoNewErrors(project, texts) : undefined;
    const renamed = project.withFiles([...texts].map(([url, text]) => [project.assets.pathOf(url), text]));
    const saved = await (input.member === undefined
      ? this.savedClass(renamed, move)
      : this.savedMember(renamed, input.member));
    if (this.unknownName && !move && saved.length === 0) throw this.unknownName;
    if (saved.some(({ url }) => isDocumentUrl(url))) requirePermission(context, 'scene');
    const unfollowed = move ? followMove(project, move, edits) : [];
    const code = this.declarationsLast(await edits.steps(context));
    const steps = [...(move ? await withMove(context, code, move, unfollowed) : code), ...saved];
    const places = this.doubts
      .filter(({ url, start = -1 }) => !edits.has(url, start))
      .map(({ url, line }) => `${move?.placeOf(url) ?? url}${line ? `:${line}` : ''}`);
    const warning = `Not renamed, as it may mean something else there: ${listText([...new Set(places)], MAX_DOUBTS)}.`;
    const finishing = `${subject.url} has the name ${input.to} already, so only saved data and the file's name change. diagnostics names any code that still has the old one.`;
    const warnings = [...(this.unknownName ? [finishing] : []), ...(places.length > 0 ? [warning] : [])];
    const options = { ...input, search: { warnings } };
    const result = await runRefactor(
      context,
      options,
      subject.url,
      await whileClosed(context, subject.url, steps),
      () => ({ diagnostics }),
    );
    if (result.status !== 'applied') return result;
    // The next rename needs this one alone.
    return { ...result, revisions: await revisionsAt(context, move?.to ?? subject.url) };
  }

  private renameCode(): void {
    const { member, to } = this.input;
    try {
      ({ doubts: this.doubts, declaredIn: this.declaredIn } = renameInCode(
        this.project,
        this.subject,
        this.input,
        this.edits,
      ));
    } catch (error) {
      if (toErrorBody(error).code !== 'UNKNOWN_PROPERTY' || !declares(this.subject.info, to)) throw error;
      this.unknownName = error;
      return;
    }
    if (member === undefined) this.renameClassStrings();
    else this.renameHandlerStrings(member);
  }

  /** While the old name is still declared, the same call finds the uses that a stopped one has left. */
  private declarationsLast(steps: WriteStep[]): WriteStep[] {
    const { classes } = this.project;
    const { info } = this.subject;
    const own = this.declaredIn ?? this.subject.url;
    const isKin = ({ id }: ClassInfo): boolean =>
      info !== undefined && (classes.isA(id, info.id) || classes.isA(info.id, id));
    const rank = ({ url }: WriteStep): number =>
      url === own ? 2 : Number(classes.inScript(url).some(isKin));
    return steps.toSorted((a, b) => rank(a) - rank(b));
  }

  private fileMove(): Move | undefined {
    const { url, identifier, info } = this.subject;
    const { dir, name, ext } = posix.parse(url);
    const oldNames = this.unknownName ? [this.input.class] : [identifier, info?.name];
    const matches = name !== this.input.to && oldNames.includes(name);
    return matches ? planMove(this.project, url, `${dir}/${this.input.to}${ext}`) : undefined;
  }

  private replaceOrDoubt(string: Located, isSure: boolean): void {
    const { url, line, range, callee = '', member } = string;
    if (isSure && this.edits.canReplace(url, string)) this.edits.replace(url, string, this.input.to);
    else if (isSure || !(TAKES_OTHER_NAME.test(callee) || member === 'name'))
      this.doubts.push({ url, line, start: range?.[0] });
  }

  private renameClassStrings(): void {
    const { project, input } = this;
    const { info } = this.subject;
    if (!info || info.name === input.to) return;
    const holderOf = (name: string): string | undefined =>
      project.classes.find(name).find((other) => other.name === name && other.script && other.id !== info.id)
        ?.script?.url;
    if (holderOf(input.to))
      throw new Refusal(
        'ALREADY_EXISTS',
        `${holderOf(input.to)} has a class ${input.to}.`,
        'Choose another name.',
      );
    // The engine gives a repeated name to whichever class loads first.
    const isOnly = !holderOf(info.name);
    for (const string of stringsOf(project, info.name)) {
      const { url, callee = '', member = '' } = string;
      const namesClass = TAKES_CLASS_NAME.test(callee) || /^(component|_componentName)$/.test(member);
      if (callee !== 'ccclass') this.replaceOrDoubt(string, namesClass && isOnly);
      else if (url === this.subject.url) this.replaceOrDoubt(string, true);
    }
    this.doubts.push(...filesWithText(project, info.name).map(({ url }) => ({ url })));
  }

  /** An `EventHandler` that code makes has the method's name as a text. */
  private renameHandlerStrings(method: string): void {
    const { project, subject } = this;
    const strings = stringsOf(project, method);
    const isOnly = (): boolean =>
      project.classes
        .components()
        .every(
          ({ id, script }) =>
            !script?.methods.includes(method) || project.classes.isA(id, subject.info?.id ?? ''),
        );
    // The language service has named the other texts.
    this.doubts = this.doubts.filter(
      ({ url, start }) =>
        !strings.some(
          (each) => each.url === url && each.range?.[0] === start && TAKES_OTHER_NAME.test(each.callee ?? ''),
        ),
    );
    for (const string of strings)
      if (string.member === 'handler' && subject.info?.script?.methods.includes(method))
        this.replaceOrDoubt(string, isOnly());
  }

  private async savedClass(renamed: Project, move: Move | undefined): Promise<WriteStep[]> {
    const { url, info } = this.subject;
    const { to } = this.input;
    const from = this.unknownName ? this.input.class : info?.name;
    if (!info || from === undefined || from === to) return [];
    const statesName = this.project.scripts.literals(url).strings.some(({ callee }) => callee === 'ccclass');
    const followsFile = move && !statesName && info.name === posix.parse(url).name;
    if (!followsFile && !renamed.classes.namesIn(url).includes(to))
      throw new Refusal(
        'NOT_SUPPORTED',
        `${url} does not spell out the name ${info.name}.`,
        `Write @ccclass('${info.name}') there first.`,
      );
    return new SavedFiles(this.context, ASSETS_URL, renamed).steps(renameClass(from, to), {
      before: from,
      after: to,
    });
  }

  private async savedMember(renamed: Project, from: string): Promise<WriteStep[]> {
    const { project, context } = this;
    const files = new SavedFiles(context, ASSETS_URL, renamed);
    const { to } = this.input;
    const { info } = this.subject;
    const hadIt = (id: string): boolean =>
      this.unknownName
        ? sharesMember(project.classes, info, id, to)
        : declares(project.classes.byId(id), from);
    // A base class, or another with the same interface, may lose the name too.
    const loses = memoized((id: string) => hadIt(id) && !declares(renamed.classes.byId(id), from));
    if (info && from !== to && from in info.fields && to in info.fields)
      throw new Refusal('ALREADY_EXISTS', `${info.name} saves a ${to} already.`, 'Choose another name.');
    const events = new ClipEvents(project, loses, from, to);
    const [field, handler] = [renameField, renameHandler].map((each) =>
      each(project.classes, loses, from, to),
    ) as [Correction, Correction];
    const correction: Correction = {
      marks: field.marks,
      apply: (elements, tree, asset) => {
        // No stopped rename leaves both names, and the value under the new one must not give way.
        const hasBoth = (each: JsonObject): boolean =>
          from in each && to in each && loses(String(each.__type__));
        if (this.unknownName && elements.some(hasBoth)) throw this.unknownName;
        const corrected = handler.apply(field.apply(elements, tree), tree);
        return tree ? corrected : (events.renamedIn(asset, corrected) as JsonObject[]);
      },
    };
    const steps = [
      ...(await files.steps(correction, { before: from, after: to })),
      ...(await events.modelSteps(context)),
    ];
    const isMethod = info?.script?.methods.includes(this.unknownName ? to : from) ?? true;
    if (isMethod) this.doubts.push(...[...events.doubts].map((url) => ({ url })));
    return steps;
  }
}
