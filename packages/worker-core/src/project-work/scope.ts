import { ASSETS_URL, type Project } from '@cocos-mcp/project-model';
import { locate } from '../assets/entries';

/** The url of the file or folder that a call is limited to. It must exist, or a typo would look like "nothing found". */
export function scopeOf(project: Project, under: string | undefined): string {
  return under === undefined || under.replace(/\/$/, '') === ASSETS_URL
    ? ASSETS_URL
    : locate(project, under).url;
}
