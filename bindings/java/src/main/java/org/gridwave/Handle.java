package org.gridwave;

import com.sun.jna.Pointer;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Owns a native object and enforces the header's thread rules: its pointer is lent only under a lock, shared where
 * the header says const and exclusive elsewhere. It is destroyed once, by close or else after collection.
 */
final class Handle {
    private static final Cleaner CLEANER = Cleaner.create();

    private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
    private final String name;
    private final Cleaner.Cleanable destruction;
    private Pointer pointer;

    /** {@code destroy} must not refer to the handle's owner, or neither would ever be collected. */
    Handle(String name, Pointer pointer, Consumer<Pointer> destroy) {
        this.name = name;
        this.pointer = pointer;
        destruction = CLEANER.register(this, () -> destroy.accept(pointer));
    }

    <T> T shared(Function<Pointer, T> call) {
        return lend(lock.readLock(), call);
    }

    <T> T exclusive(Function<Pointer, T> call) {
        refuseUpgrade();
        try {
            return lend(lock.writeLock(), call);
        } catch (GridwaveException failure) {
            if (failure.reason() == GridwaveException.Reason.INTERNAL) {
                close();
            }
            throw failure;
        }
    }

    void close() {
        refuseUpgrade();
        lock.writeLock().lock();
        try {
            pointer = null;
            destruction.clean();
        } finally {
            lock.writeLock().unlock();
        }
    }

    private <T> T lend(Lock held, Function<Pointer, T> call) {
        held.lock();
        try {
            if (pointer == null) {
                throw new IllegalStateException("the " + name + " is closed");
            }
            return call.apply(pointer);
        } finally {
            held.unlock();
            // Without this the handle could be collected, and the object destroyed, during the call.
            Reference.reachabilityFence(this);
        }
    }

    /** The thread would wait for itself. Only a progress callback runs a caller's code under a lock. */
    private void refuseUpgrade() {
        if (lock.getReadHoldCount() > 0) {
            throw new IllegalStateException("a progress callback cannot edit or close the " + name + " being indexed");
        }
    }
}
