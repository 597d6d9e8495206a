import { messageOf } from '@diorama/engine/base/problem';
import { Component, type ReactNode } from 'react';
import { Button, EmptyState } from './controls';

/** Keeps a crash inside the panel that it happened in. */
export class Boundary extends Component<{ children: ReactNode }, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return (
      <EmptyState icon="bug" title="This panel stopped. Your work is unharmed." hint={this.state.message}>
        <Button onClick={() => this.setState({ message: undefined })}>Try again</Button>
      </EmptyState>
    );
  }
}
