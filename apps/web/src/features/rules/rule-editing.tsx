import { Dialog, DialogBody } from '@blueprintjs/core';
import { routes } from '@guardianx/contracts';
import { useQuery } from '@tanstack/react-query';
import { lazy, Suspense } from 'react';
import { call } from '../../api/call';
import { onPurpose } from '../../ui/editor-dialog';
import { ErrorPanel } from '../../ui/states';
import { useUrlState } from '../../ui/url-state';

const RuleForm = lazy(() => import('./form/rule-form'));
const YamlDialog = lazy(() => import('./editor/yaml-dialog'));

/** The form or the YAML editor, as the URL asks. */
export function RuleEditing() {
  const url = useUrlState();
  const [id, asYaml] = [url.text('edit'), url.text('yaml') !== undefined];
  const close = () => url.set({ add: undefined, edit: undefined, yaml: undefined }, onPurpose);
  const New = asYaml ? YamlDialog : RuleForm;

  return (
    <Suspense>
      {id ? (
        <SavedRule key={id} id={id} asYaml={asYaml} onClose={close} />
      ) : (
        url.text('add') && <New onClose={close} />
      )}
    </Suspense>
  );
}

function SavedRule({ id, asYaml, onClose }: { id: string; asYaml: boolean; onClose: () => void }) {
  // Fetched afresh and then left alone: saving names the version that the editing began from.
  const { data, error, refetch } = useQuery({
    queryKey: ['rule to edit', id],
    queryFn: async () => ({
      rule: await call(routes.getRule, { params: { id } }),
      ...(await call(routes.getRuleText, { params: { id } })),
    }),
    staleTime: 'static',
    gcTime: 0,
  });

  if (error) {
    return (
      <Dialog isOpen title="Edit rule" onClose={onClose}>
        <DialogBody>
          <ErrorPanel title="Failed to load the rule" error={error} onRetry={refetch} />
        </DialogBody>
      </Dialog>
    );
  }
  if (!data) return null;
  return asYaml || data.rule.kind !== 'native' ? (
    <YamlDialog saved={data} onClose={onClose} />
  ) : (
    <RuleForm saved={data.rule} onClose={onClose} />
  );
}
