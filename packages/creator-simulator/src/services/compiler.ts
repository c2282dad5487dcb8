import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from '@babel/parser';
import { Project } from '@cocos-mcp/project-model';
import type { Asset } from '../assets/database';
import { broadcast } from '../editor/bus';
import { later } from '../editor/clock';
import { conditions } from '../editor/conditions';
import { log } from '../editor/logger';
import { classes } from '../scene/classes';
import type { Stage } from './stage';

export function isScript({ meta, url }: Asset): boolean {
  return ['typescript', 'javascript'].includes(meta.importer) && !url.endsWith('.d.ts');
}

/** Registers script classes some time after their import. It reads scripts and runs none. Types are not checked. */
export class Compiler {
  private readonly project: Project;
  private latest = 0;

  constructor(private readonly stage: Stage) {
    this.project = new Project(stage.assets.project);
  }

  schedule(): void {
    const turn = ++this.latest;
    broadcast('programming:compile-start', 'editor');
    later(conditions.compileMs, () => {
      if (turn === this.latest) this.compile();
    });
  }

  /** One script that does not parse leaves every class as it was. */
  compile(): void {
    const { assets } = this.stage;
    const broken = assets.all().filter((asset) => isScript(asset) && !this.parses(asset));
    if (broken.length === 0) {
      this.project.refresh();
      classes.register(this.project.classes, assets.has);
      this.stage.reload();
    }
    const logs = join(assets.project, 'temp', 'programming', 'packer-driver', 'logs');
    mkdirSync(logs, { recursive: true });
    appendFileSync(join(logs, 'debug.log'), `${new Date().toISOString()} debug: Target(editor) ends\n`);
    broadcast('programming:compiled', 'editor');
    broadcast('programming:pack-build-end', 'editor');
  }

  private parses({ text = '', file }: Asset): boolean {
    try {
      parse(text, { sourceType: 'module', plugins: ['typescript', 'decorators-legacy'] });
      return true;
    } catch (error) {
      log('error', `[Programming] ${file}: ${(error as Error).message}`, (error as Error).stack);
      return false;
    }
  }
}
