import { routes } from '@guardianx/contracts';
import { call } from '../../../api/call';

interface NewText {
  text: string;
  silent: boolean;
  /** The ids of the stored rules that the user has agreed to replace. */
  replacing: string[];
}

/** Saves all of a new file's rules or, where one has a problem or a taken id, none. */
export async function saveNewText({ text, silent, replacing }: NewText): Promise<void> {
  const { rules, problems } = await call(routes.checkRules, { body: { text } });
  if (problems[0]) throw new Error(`Line ${problems[0].line}: ${problems[0].reason}`);
  const taken = rules.find(({ id, exists }) => exists && !replacing.includes(id));
  if (taken) {
    throw new Error(
      `A rule with the id ${taken.id} exists. Change the id, or choose to replace it.`,
    );
  }

  const existing = replacing.length > 0 ? 'update' : 'keep';
  const { refused, unchanged } = await call(routes.importRules, {
    query: { mode: silent ? 'silent' : 'active', existing },
    bytes: new Blob([text]),
  });
  if (refused[0]) throw new Error(`Line ${refused[0].line}: ${refused[0].reason}`);
  if (existing === 'keep' && unchanged > 0) {
    throw new Error('Someone has just saved a rule with the same id, and theirs was kept.');
  }
}
