import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AssetDatabase } from './assets/database';
import { broadcast, broadcasts, serveBuiltIn } from './editor/bus';
import { settled } from './editor/clock';
import { loadExtensions, unloadExtensions } from './editor/extensions';
import { type EditorIdentity, installGlobals } from './editor/globals';
import { captureConsole } from './editor/logger';
import { servePreview } from './editor/preview';
import { Profile } from './editor/profile';
import { type Size, view } from './scene/ui-geometry';
import { assetQueryMessages } from './services/asset-query-messages';
import { assetWriteMessages } from './services/asset-write-messages';
import { builderMessages } from './services/builder';
import { Compiler, isScript } from './services/compiler';
import { componentMessages } from './services/component-messages';
import { documentMessages, undoMessages } from './services/document-messages';
import { nodeMessages } from './services/node-messages';
import { prefabMessages } from './services/prefab-messages';
import { queryMessages } from './services/query-messages';
import { engineModule, sceneScriptMessages } from './services/scene-script';
import { Stage } from './services/stage';

export interface CreatorOptions extends EditorIdentity {
  skipLogin: boolean;
  multiTab: boolean;
  /** The url of the scene to show first. Without it, an untitled scene. */
  scene: string | undefined;
  /** The length of each of the three phases of start-up. */
  startupMs: number;
}

/** One running editor. */
export class Creator {
  readonly stage: Stage;
  private readonly profile: Profile;
  private readonly startupFile: string;
  private databaseReady = false;

  constructor(private readonly options: CreatorOptions) {
    this.stage = new Stage(new AssetDatabase(options.project), options.multiTab);
    this.profile = new Profile(options.project);
    this.startupFile = join(options.project, 'temp', 'startup.json');
  }

  /** Extensions load first, the database then says it is ready before it is, and the scene comes last. */
  async start(): Promise<void> {
    const { stage, options } = this;
    const { assets } = stage;
    mkdirSync(join(options.project, 'temp'), { recursive: true });
    writeFileSync(this.startupFile, JSON.stringify({ pid: process.pid }));
    captureConsole(options.project);
    installGlobals(options, this.profile, () => engineModule(stage));
    await this.serveMessages();
    this.followDesignResolution();
    view.frameSize = assets.frameSize;
    view.frameAtlas = assets.frameAtlas;
    await loadExtensions(options.project);
    if (!options.skipLogin) {
      console.log('The login page blocks the project. Start with --nologin.');
      return;
    }

    await sleep(options.startupMs);
    this.databaseReady = true;
    await sleep(options.startupMs);
    assets.start();
    await settled();
    broadcast('asset-db:ready');
    const compiler = new Compiler(stage);
    compiler.compile();
    assets.on('changed', (asset) => {
      if (isScript(asset)) compiler.schedule();
      if (asset.meta.importer === 'prefab')
        stage.reload((document) => document.holdsInstanceOf(asset.meta.uuid));
    });

    await sleep(options.startupMs);
    if (options.scene) await stage.open(assets.find(options.scene)?.meta.uuid ?? options.scene);
    await settled();
    if (!stage.mode) stage.openUntitled();
  }

  async quit(): Promise<void> {
    await unloadExtensions();
    rmSync(this.startupFile, { force: true });
    process.exit(0);
  }

  private followDesignResolution(): void {
    const read = (): void => {
      const { width, height } = this.profile.project.get('project', 'general.designResolution') as Size;
      view.design = { width, height };
      for (const document of this.stage.documents) document.requestFrame();
    };
    read();
    broadcasts.on('project:change-design-resolution', read);
  }

  private async serveMessages(): Promise<void> {
    const { stage, profile } = this;
    const { assets } = stage;
    for (const messages of [
      documentMessages,
      undoMessages,
      queryMessages,
      nodeMessages,
      componentMessages,
      prefabMessages,
    ]) {
      serveBuiltIn('scene', messages(stage));
    }
    serveBuiltIn('scene', sceneScriptMessages);
    serveBuiltIn('asset-db', {
      'query-ready': () => this.databaseReady,
      ...assetQueryMessages(assets),
      ...assetWriteMessages(stage),
    });
    serveBuiltIn('builder', builderMessages(stage));
    serveBuiltIn('project', profile.projectMessages());
    await servePreview();
  }
}
