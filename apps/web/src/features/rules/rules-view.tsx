import { Button } from '@blueprintjs/core';
import { CodeIcon, PlusIcon } from '@blueprintjs/icons';
import { useCan } from '../../api/session';
import { TabView } from '../../ui/tab-view';
import { useUrlState } from '../../ui/url-state';
import { noFilters } from '../correlation/list-filters';
import { ExceptionsTable } from '../tuning/exceptions-table';
import { NamedLists } from '../tuning/named-lists';
import { RuleDialog } from './details/rule-dialog';
import { ExportButton } from './export-button';
import { ImportButton } from './import/import-button';
import { RuleEditing } from './rule-editing';
import { RulesTable } from './rules-table';

const tabs = [
  { id: 'rules', title: 'Rules', View: RulesTable },
  { id: 'exceptions', title: 'Exceptions', View: ExceptionsTable },
  { id: 'lists', title: 'Named Lists', View: NamedLists },
] as const;

export function RulesView() {
  const url = useUrlState();
  const canWrite = useCan()('rules:write');
  const selected = tabs.find(({ id }) => id === url.text('view')) ?? tabs[0];
  const openedId = url.text('rule');

  const toolbar = (
    <div className="row push">
      {canWrite && <ImportButton />}
      <ExportButton />
      {canWrite && (
        <>
          <Button
            icon={<CodeIcon />}
            text="Write YAML"
            onClick={() => url.set({ add: 1, yaml: 1 })}
          />
          <Button
            intent="primary"
            icon={<PlusIcon />}
            text="New Rule"
            onClick={() => url.set({ add: 1 })}
          />
        </>
      )}
    </div>
  );

  return (
    <>
      <TabView
        tabs={tabs}
        selected={selected.id}
        toolbar={toolbar}
        onSelect={(id) => url.filter({ ...noFilters, view: id === 'rules' ? undefined : id })}
      >
        <selected.View />
      </TabView>
      {openedId && <RuleDialog key={openedId} id={openedId} />}
      {canWrite && <RuleEditing />}
    </>
  );
}
