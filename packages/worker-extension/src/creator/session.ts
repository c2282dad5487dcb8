import type { Project } from '@cocos-mcp/project-model';
import type { EditorApi, Remote } from '../bridge';
import { AssetDatabase } from './asset-database';
import { Baselines } from './baselines';
import { Channel } from './channel';
import { Compiler } from './compiler';
import { DocumentTabs } from './documents';
import { EditorView } from './editor-view';
import { Guard } from './guard';
import { Imports } from './imports';
import { Place } from './place';

export interface SessionOptions {
  /** When Creator started, in epoch milliseconds. */
  startedAt: number;
  onCompiling(compiling: boolean): void;
}

/** The parts of the Creator host that know one running editor. */
export interface Session {
  project: Project;
  channel: Channel;
  view: EditorView;
  baselines: Baselines;
  guard: Guard;
  imports: Imports;
  database: AssetDatabase;
  compiler: Compiler;
  place: Place;
  documents: DocumentTabs;
}

export function createSession(project: Project, editor: Remote<EditorApi>, options: SessionOptions): Session {
  const channel = new Channel(editor);
  const view = new EditorView(project, channel);
  const baselines = new Baselines(project, options.startedAt);
  const guard = new Guard(project, channel, view, baselines);
  const imports = new Imports(project.root, options.startedAt);
  const database = new AssetDatabase(project, channel, imports);
  const compiler = new Compiler(project, channel, database, imports, options.onCompiling);
  const place = new Place(channel, view);
  const documents = new DocumentTabs(
    project,
    channel,
    view,
    guard,
    baselines,
    database,
    imports,
    compiler,
    place,
  );
  return { project, channel, view, baselines, guard, imports, database, compiler, place, documents };
}
