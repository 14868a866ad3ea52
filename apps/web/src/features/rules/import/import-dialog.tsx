import {
  Button,
  Checkbox,
  Dialog,
  DialogBody,
  DialogFooter,
  Radio,
  RadioGroup,
} from '@blueprintjs/core';
import { DocumentIcon, FolderOpenIcon } from '@blueprintjs/icons';
import { routes, type Query } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useRef, useState, type ComponentProps } from 'react';
import { call } from '../../../api/call';
import { plural } from '../../../ui/format';
import { ErrorPanel } from '../../../ui/states';
import { useFocusReturn } from '../../../ui/use-focus-return';
import { importKey, refetchRules } from '../rule-changes';
import { ImportReport, type Outcome } from './import-report';
import './import.css';
import { packFiles, sortFiles, type ChosenFile } from './pack-files';

type Options = Pick<Query<typeof routes.importRules>, 'mode' | 'existing'>;

/** An upload that fails does not stop the others. */
async function importFiles(files: ChosenFile[], options: Options): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const { path, file } of await packFiles(files)) {
    const input = { query: { ...options, fileName: path }, bytes: file };
    outcomes.push(
      await call(routes.importRules, input).then(
        (result) => ({ path, result }),
        (error: unknown) => ({ path, error: error as Error }),
      ),
    );
  }
  return outcomes;
}

interface ImportDialogProps {
  files: ChosenFile[];
  onChoose: (files: ChosenFile[]) => void;
  onClose: () => void;
}

export default function ImportDialog({ files, onChoose, onClose }: ImportDialogProps) {
  const [options, setOptions] = useState<Options>({ mode: 'active', existing: 'update' });
  const run = useMutation({
    mutationKey: importKey,
    mutationFn: (files: ChosenFile[]) => importFiles(files, options),
    onSettled: () => void refetchRules(),
  });
  useFocusReturn();
  const { archives, loose, skipped } = sortFiles(files);
  const usable = [...archives, ...loose];
  const { data: outcomes, error } =
    run.variables === files ? run : { data: undefined, error: null };

  return (
    <Dialog
      isOpen
      className="import-dialog"
      title="Import Rules"
      canOutsideClickClose={false}
      // An import cannot be called back, and its report is the only place that names what was refused.
      canEscapeKeyClose={!run.isPending}
      isCloseButtonShown={!run.isPending}
      onClose={onClose}
    >
      <DialogBody className="stack form-dialog">
        {outcomes ? (
          <ImportReport outcomes={outcomes} onLeave={onClose} />
        ) : (
          <fieldset className="stack plain-fieldset" disabled={run.isPending}>
            <div className="stack import-choice">
              <p className="muted">
                Sigma and native rules, as YAML or JSON, or a zip or tar.gz archive such as
                SigmaHQ's release. Drop them here, or
              </p>
              <div className="row">
                <Chooser text="Choose files" icon={<DocumentIcon />} onChoose={onChoose} />
                <Chooser
                  text="Choose a folder"
                  icon={<FolderOpenIcon />}
                  folder
                  onChoose={onChoose}
                />
              </div>
              <p role="status">
                {files.length > 0 && (
                  <strong>
                    {usable.length === 1 ? usable[0]?.path : plural(usable.length, 'file')}
                  </strong>
                )}
                {skipped > 0 && `, without ${plural(skipped, 'file')} of other kinds`}
              </p>
            </div>
            <RadioGroup
              label="New rules are"
              selectedValue={options.mode}
              onChange={({ currentTarget }) =>
                setOptions({ ...options, mode: currentTarget.value as Options['mode'] })
              }
            >
              <Radio value="active" label="Active: they raise alerts at once" />
              <Radio
                value="silent"
                label="Silent: their alerts are kept apart, to see how noisy they are"
              />
              <Radio value="inactive" label="Inactive: they wait until you switch them on" />
            </RadioGroup>
            <Checkbox
              label="Update rules that are here already. Their earlier versions stay"
              checked={options.existing === 'update'}
              onChange={({ target }) =>
                setOptions({ ...options, existing: target.checked ? 'update' : 'keep' })
              }
            />
          </fieldset>
        )}
        {error && <ErrorPanel title="Failed to import rules" error={error} />}
      </DialogBody>
      <DialogFooter
        actions={
          <>
            <Button
              text={outcomes ? 'Import more' : 'Cancel'}
              disabled={run.isPending}
              onClick={outcomes ? () => onChoose([]) : onClose}
            />
            <Button
              intent="primary"
              text={outcomes ? 'Done' : 'Import Rules'}
              disabled={usable.length === 0}
              loading={run.isPending}
              onClick={outcomes ? onClose : () => run.mutate(files)}
            />
          </>
        }
      >
        <span className="muted" role="status">
          {run.isPending && 'Checking each rule. Thousands take a while.'}
        </span>
      </DialogFooter>
    </Dialog>
  );
}

interface ChooserProps extends Pick<ComponentProps<typeof Button>, 'text' | 'icon'> {
  folder?: boolean;
  onChoose: (files: ChosenFile[]) => void;
}

function Chooser({ folder, onChoose, ...button }: ChooserProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        multiple
        hidden
        {...(folder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          onChoose(files.map((file) => ({ path: file.webkitRelativePath || file.name, file })));
          target.value = '';
        }}
      />
    </>
  );
}
