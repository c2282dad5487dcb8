import { ASSETS_URL, isUnder } from '@cocos-mcp/project-model/assets';
import { locate } from '../../assets/entries';
import { pageOf } from '../../paging';
import type { Handler } from '../../ports/context';
import { errorsIn, isChecked, outcomeOf } from '../../scripts/diagnostics';

export const diagnostics: Handler<'project_query.diagnostics'> = async (input, { project }) => {
  const scope = locate(project, input.asset ?? ASSETS_URL).url;
  const urls = project.scripts
    .urls()
    .filter((url) => isChecked(url) && isUnder(url, scope) && !project.scripts.isLinked(url));
  return outcomeOf(() => {
    if (urls.length === 0) return { status: 'not_checked', reason: `${scope} has no .ts script` };
    const { errors, untyped } = errorsIn(project, urls);
    if (errors.length === 0) return { status: 'clean', files: urls.length, untyped };
    const { entries, cursor } = pageOf(errors, input.cursor, (error) => error);
    return { status: 'errors', files: urls.length, total: errors.length, errors: entries, untyped, cursor };
  });
};
