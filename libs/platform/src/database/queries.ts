import type { Paging } from '@guardianx/contracts';

export const pageWindow = ({ page, pageSize }: Paging) => ({
  skip: (page - 1) * pageSize,
  limit: pageSize,
});

/** Matches a user's text as text, anywhere and in any letter case. */
export function containing(text: string): { $regex: string; $options: string } {
  return {
    $regex: text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('\0', '\\x00'),
    $options: 'i',
  };
}
