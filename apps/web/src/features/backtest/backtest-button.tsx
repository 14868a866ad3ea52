import { Button, Dialog, DialogBody } from '@blueprintjs/core';
import { HistoryIcon } from '@blueprintjs/icons';
import { routes, type Body } from '@guardianx/contracts';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '../../api/call';
import { ErrorPanel, Loading } from '../../ui/states';
import { useFocusReturn } from '../../ui/use-focus-return';
import { RangePicker } from '../events/range-picker';
import { defaultPreset, toSpan, type TimeRange } from '../events/time-range';
import { BacktestResult } from './backtest-result';

type Subject = Pick<Body<typeof routes.backtest>, 'ruleId' | 'rule' | 'text'>;

/** `subject` answers with nothing where the rule is not fit to run. */
export function BacktestButton({ subject }: { subject: () => Subject | undefined }) {
  const [tested, setTested] = useState<Subject>();
  // Kept here, so that it lasts while a rule is tuned and tried again.
  const [range, setRange] = useState<TimeRange>(defaultPreset);
  return (
    <>
      <Button icon={<HistoryIcon />} text="Backtest" onClick={() => setTested(subject())} />
      {tested && (
        <BacktestDialog
          subject={tested}
          range={range}
          onRangeChange={setRange}
          onClose={() => setTested(undefined)}
        />
      )}
    </>
  );
}

interface BacktestDialogProps {
  subject: Subject;
  range: TimeRange;
  onRangeChange: (range: TimeRange) => void;
  onClose: () => void;
}

function BacktestDialog({ subject, range, onRangeChange, onClose }: BacktestDialogProps) {
  const { data, error, refetch } = useQuery({
    queryKey: ['backtest', subject, range],
    queryFn({ signal }) {
      const now = new Date();
      const { from = '', to = now.toISOString() } = toSpan(range, now.getTime());
      return call(routes.backtest, { body: { ...subject, from, to } }, signal);
    },
    // It reads every event of the range, so it runs only when it is asked to.
    staleTime: 'static',
    gcTime: 0,
    retry: false,
  });
  useFocusReturn();

  return (
    <Dialog isOpen className="backtest-dialog" title="Backtest" onClose={onClose}>
      <DialogBody className="stack">
        <div className="row">
          <RangePicker range={range} onChange={onRangeChange} />
          <span className="muted">What would have fired on stored events. Nothing is saved.</span>
        </div>
        {error && <ErrorPanel title="The backtest failed" error={error} onRetry={refetch} />}
        {data ? <BacktestResult result={data} /> : !error && <Loading text="Reading events..." />}
      </DialogBody>
    </Dialog>
  );
}
