// A lock that many readers or one writer may hold.
#pragma once

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef SRWLOCK Lock;
static inline void lock_create(Lock *lock) { InitializeSRWLock(lock); }
static inline void lock_destroy(Lock *lock) { (void)lock; }
static inline void begin_read(Lock *lock) { AcquireSRWLockShared(lock); }
static inline void end_read(Lock *lock) { ReleaseSRWLockShared(lock); }
static inline void begin_write(Lock *lock) { AcquireSRWLockExclusive(lock); }
static inline void end_write(Lock *lock) { ReleaseSRWLockExclusive(lock); }
#else
#include <pthread.h>

typedef pthread_rwlock_t Lock;
static inline void lock_create(Lock *lock) { pthread_rwlock_init(lock, NULL); }
static inline void lock_destroy(Lock *lock) { pthread_rwlock_destroy(lock); }
static inline void begin_read(Lock *lock) { pthread_rwlock_rdlock(lock); }
static inline void end_read(Lock *lock) { pthread_rwlock_unlock(lock); }
static inline void begin_write(Lock *lock) { pthread_rwlock_wrlock(lock); }
static inline void end_write(Lock *lock) { pthread_rwlock_unlock(lock); }
#endif
