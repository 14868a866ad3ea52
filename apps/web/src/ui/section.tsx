import type { ReactNode } from 'react';
import './section.css';

interface SectionProps {
  title: string;
  /** At the end of the title's row. */
  actions?: ReactNode;
  children: ReactNode;
}

/** A titled panel of settings. */
export function Section({ title, actions, children }: SectionProps) {
  return (
    <section className="panel" aria-label={title}>
      <div className="panel-bar section-bar">
        <h2>{title}</h2>
        {actions && <div className="row push">{actions}</div>}
      </div>
      <div className="stack panel-body">{children}</div>
    </section>
  );
}

interface ItemProps {
  icon: ReactNode;
  name: ReactNode;
  note: ReactNode;
  /** Its buttons. */
  children?: ReactNode;
}

/** One line of an `items` list. */
export function Item({ icon, name, note, children }: ItemProps) {
  return (
    <li className="item">
      <span className="state-icon">{icon}</span>
      <div>
        <div className="name">{name}</div>
        <div className="muted">{note}</div>
      </div>
      {children}
    </li>
  );
}
