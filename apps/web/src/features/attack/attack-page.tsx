import { Button, HTMLSelect, SegmentedControl, Switch } from '@blueprintjs/core';
import { ExportIcon, SearchIcon } from '@blueprintjs/icons';
import { routes, type Coverage, type CoverageLevel } from '@guardianx/contracts';
import { keepPreviousData, useMutation } from '@tanstack/react-query';
import { openCall } from '../../api/call';
import { useRoute } from '../../api/queries';
import { SearchBox } from '../../ui/filters';
import { PageHeader, StatCard } from '../../ui/layout';
import { saveAsBlob } from '../../ui/save-stream';
import { EmptyState, ErrorPanel, Loading } from '../../ui/states';
import { toast } from '../../ui/toast';
import { useUrlState } from '../../ui/url-state';
import './attack.css';
import { CatalogueNotice } from './catalogue-notice';
import { Legend, Matrix } from './matrix';
import { TechniqueDrawer } from './technique-drawer';
import { columnsOf, isParent, parentsMatching, type Colouring } from './techniques';

const periods = { 1: 'Last 24 hours', 7: 'Last 7 days', 30: 'Last 30 days' };

function ExportButton(query: { by: Colouring; days: number }) {
  const save = useMutation({
    async mutationFn() {
      const { body } = await openCall(routes.getAttackLayer, { query });
      if (body) await saveAsBlob(body, `guardianx-${query.by}-layer.json`);
    },
    onError: (error) => toast.error('Failed to export the layer', error),
  });
  return (
    <Button
      icon={<ExportIcon />}
      text="Export Navigator layer"
      loading={save.isPending}
      onClick={() => save.mutate()}
    />
  );
}

function Cards({ coverage, loading }: { coverage?: Coverage; loading: boolean }) {
  const parents = coverage?.techniques.filter(isParent);
  // The built-in catalogue has only what rules cite, so its count of gaps would flatter.
  const isPartial = coverage?.catalogue.loadedAt === null;
  const at = (...levels: CoverageLevel[]) =>
    parents?.filter(({ level }) => levels.includes(level)).length;
  return (
    <div className="stats">
      <StatCard label="Watched" value={at('live')} loading={loading}>
        Techniques whose rules get data
      </StatCard>
      <StatCard label="Waiting for Data" value={at('loaded')} loading={loading}>
        A rule is loaded, and sees nothing
      </StatCard>
      <StatCard
        label="Not Covered"
        value={isPartial ? undefined : at('idle', 'none')}
        loading={loading}
      >
        {isPartial ? "Needs MITRE's catalogue" : parents && `Of ${parents.length} techniques`}
      </StatCard>
      <StatCard
        label="With Alerts"
        severity="high"
        value={parents?.filter(({ alerts }) => alerts > 0).length}
        loading={loading}
      >
        In this period
      </StatCard>
    </div>
  );
}

export default function AttackPage() {
  const url = useUrlState();
  const by = url.oneOf('by', ['alerts']) ?? 'coverage';
  const days = Number(url.oneOf('days', Object.keys(periods)) ?? 7);
  const hidesGaps = url.text('gaps') === 'hide';
  const { data, error, isPending, refetch } = useRoute(
    routes.getAttackCoverage,
    { query: { days } },
    { placeholderData: keepPreviousData, refetchInterval: 15_000 },
  );
  const techniques = data?.techniques ?? [];
  const shown = parentsMatching(techniques, url.text('search')).filter(
    ({ level, alerts }) => !hidesGaps || level !== 'none' || alerts > 0,
  );
  const opened = techniques.find(({ id }) => id === url.text('technique')?.toUpperCase());
  const open = (technique: string | undefined) => url.set({ technique });

  return (
    <div className="stack">
      <PageHeader
        title="MITRE Framework"
        subtitle="What your rules can see of MITRE ATT&CK®, and what they have seen"
      >
        <ExportButton by={by} days={days} />
      </PageHeader>
      {error && <ErrorPanel title="Failed to load the coverage." error={error} onRetry={refetch} />}
      <Cards coverage={data} loading={isPending} />
      {data?.catalogue.loadedAt === null && <CatalogueNotice {...data.catalogue} />}
      <section className="panel">
        <div className="panel-bar">
          <SegmentedControl
            aria-label="Colour by"
            options={[
              { value: 'coverage', label: 'Coverage' },
              { value: 'alerts', label: 'Alerts' },
            ]}
            value={by}
            onValueChange={(value) => url.set({ by: value === 'alerts' ? value : undefined })}
          />
          <HTMLSelect
            aria-label="Period"
            options={Object.entries(periods).map(([value, label]) => ({ value, label }))}
            value={days}
            onChange={({ target }) => url.set({ days: target.value })}
          />
          <SearchBox
            label="Search techniques"
            placeholder="Search by name or id..."
            maxLength={100}
            value={url.text('search')}
            onSearch={(search) => url.set({ search })}
          />
          <Switch
            inline
            className="attack-switch"
            label="Only with rules"
            checked={hidesGaps}
            onChange={() => url.set({ gaps: hidesGaps ? undefined : 'hide' })}
          />
        </div>
        <div className="attack-key">
          <Legend by={by} />
          <span className="muted">In a cell: rules with data / all rules, and alerts in red</span>
        </div>
        {isPending && <Loading />}
        {data && shown.length === 0 && (
          <EmptyState icon={<SearchIcon />} title="No technique matches" />
        )}
        {data && shown.length > 0 && (
          <Matrix columns={columnsOf(data.tactics, shown, by)} by={by} onOpen={open} />
        )}
      </section>
      {data?.catalogue.loadedAt && <CatalogueNotice {...data.catalogue} />}
      <p className="muted small">
        © 2026 The MITRE Corporation. This work is reproduced and distributed with the permission of
        The MITRE Corporation.
      </p>
      {opened && (
        <TechniqueDrawer
          technique={opened}
          family={techniques.filter(({ id }) => id.startsWith(opened.id.slice(0, 5)))}
          by={by}
          onOpen={open}
        />
      )}
    </div>
  );
}
