import { applyDecorators, Catch, UseFilters, type RpcExceptionFilter } from '@nestjs/common';
import { EventPattern } from '@nestjs/microservices';
import { throwError, type Observable } from 'rxjs';
import type { Subscription } from '../subscription';

/** Nest would replace the error with a generic one, and the transport must know its kind. */
@Catch()
class PassErrorsOn implements RpcExceptionFilter {
  catch(error: unknown): Observable<never> {
    return throwError(() => error);
  }
}

/** Marks a controller method that takes a `Delivery` of the topic's records. */
export function Consume<T>(subscription: Subscription<T>): MethodDecorator {
  return applyDecorators(
    EventPattern(`${subscription.stage} reads ${subscription.topic.name}`, {
      subscription,
    }) as MethodDecorator,
    UseFilters(new PassErrorsOn()),
  );
}
