import { queryOfFilter } from '@guardianx/detection/search';
import { lazy, Suspense } from 'react';
import { newPattern } from '../../rules/form/draft';
import { filterOf } from '../search-state';
import { useSearchState } from '../use-search-state';

const RuleForm = lazy(() => import('../../rules/form/rule-form'));

/** The rule form, set to alert on every event that this search finds. */
export function RuleDialog({ name = '', onClose }: { name?: string; onClose: () => void }) {
  const { state } = useSearchState();
  const value = queryOfFilter(filterOf(state)) || '*';
  return (
    <Suspense>
      <RuleForm
        start={{
          name,
          threshold: '1',
          patterns: [
            { ...newPattern, clauses: [[{ fieldName: '*', operation: 'search', value }]] },
          ],
          groupBy: state.view === 'events' ? [] : [state.groupBy],
        }}
        onClose={onClose}
      />
    </Suspense>
  );
}
