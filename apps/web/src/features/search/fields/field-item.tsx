import { ChevronRightIcon } from '@blueprintjs/icons';
import { ColumnButton } from '../field-buttons';
import { TopValues } from './top-values';

interface FieldItemProps {
  field: string;
  isOpen: boolean;
  onToggle: () => void;
}

export function FieldItem({ field, isOpen, onToggle }: FieldItemProps) {
  return (
    <div className="field-item">
      <div className="cell-line reveals">
        <button className="cell-button" aria-expanded={isOpen} onClick={onToggle}>
          <ChevronRightIcon size={12} />
          <span className="truncate" title={field}>
            {field}
          </span>
        </button>
        <span className="revealed">
          <ColumnButton field={field} />
        </span>
      </div>
      {isOpen && <TopValues field={field} />}
    </div>
  );
}
