import { Button } from '@blueprintjs/core';
import { ExportIcon, FloppyDiskIcon, FlowsIcon } from '@blueprintjs/icons';
import type { SavedSearch } from '@guardianx/contracts';
import { useState } from 'react';
import { useCan } from '../../api/session';
import { ExportDialog } from './actions/export-dialog';
import { RuleDialog } from './actions/rule-dialog';
import { differs } from './saved/definition';
import { DeleteSaved } from './saved/delete-saved';
import { OpenSaved } from './saved/open-saved';
import { SaveDialog } from './saved/save-dialog';
import { useSearchState } from './use-search-state';

interface SearchHeaderProps {
  saved: SavedSearch | undefined;
  total: number | undefined;
}

export function SearchHeader({ saved, total }: SearchHeaderProps) {
  const can = useCan();
  const { state } = useSearchState();
  const [dialog, setDialog] = useState<'save' | 'rule' | 'export'>();
  const close = () => setDialog(undefined);

  return (
    <div className="page-header search-header">
      <div>
        <div className="cell-line">
          <h1 className="truncate">{saved?.name ?? 'Search'}</h1>
          {saved && <span className="chip">{differs(state, saved) ? 'Changed' : 'Saved'}</span>}
        </div>
        {saved?.description && <p className="muted two-lines">{saved.description}</p>}
      </div>
      <div className="row">
        <OpenSaved />
        {can('searches:write') && (
          <>
            <Button icon={<FloppyDiskIcon />} text="Save" onClick={() => setDialog('save')} />
            {saved && <DeleteSaved saved={saved} />}
          </>
        )}
        {can('rules:write') && (
          <Button icon={<FlowsIcon />} text="Make a rule" onClick={() => setDialog('rule')} />
        )}
        <Button icon={<ExportIcon />} text="Export" onClick={() => setDialog('export')} />
      </div>
      {dialog === 'save' && <SaveDialog saved={saved} onClose={close} />}
      {dialog === 'rule' && <RuleDialog name={saved?.name} onClose={close} />}
      {dialog === 'export' && <ExportDialog total={total} onClose={close} />}
    </div>
  );
}
