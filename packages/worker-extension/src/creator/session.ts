import type { Project } from '@cocos-mcp/project-model';
import type { EditorApi, Remote } from '../bridge';
import { AssetDatabase } from './asset-database';
import { Baselines } from './baselines';
import { Channel } from './channel';
import { Compiler } from './compiler';
import { Documents } from './documents';
import { EditorView } from './editor-view';
import { Guard } from './guard';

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
  database: AssetDatabase;
  compiler: Compiler;
  documents: Documents;
}

export function createSession(project: Project, editor: Remote<EditorApi>, options: SessionOptions): Session {
  const channel = new Channel(editor);
  const view = new EditorView(project, channel);
  const baselines = new Baselines(project, options.startedAt);
  const guard = new Guard(project, channel, view, baselines);
  const database = new AssetDatabase(project, channel, options.startedAt);
  const compiler = new Compiler(project, channel, database, options.onCompiling);
  const documents = new Documents(project, channel, view, guard, baselines, database);
  return { project, channel, view, baselines, guard, database, compiler, documents };
}
