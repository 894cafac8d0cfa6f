#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Gridwave.Interop
{
    /// <summary>Passes an index build's progress on, and carries an exception across the native frames.</summary>
    internal sealed class BuildProgress : IDisposable
    {
        // IL2CPP can call back only into a static method, so the instance travels as the user pointer.
        private static readonly Callback Rooted = Report;
        internal static readonly IntPtr Function = Marshal.GetFunctionPointerForDelegate(Rooted);

        private readonly IProgress<double>? progress;
        private readonly CancellationToken cancellation;
        private GCHandle self;
        private ExceptionDispatchInfo? thrown;

        internal BuildProgress(IProgress<double>? progress, CancellationToken cancellation)
        {
            this.progress = progress;
            this.cancellation = cancellation;
            self = GCHandle.Alloc(this);
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int Callback(IntPtr user, double fraction);

        internal IntPtr User => GCHandle.ToIntPtr(self);

        public void Dispose() => self.Free();

        internal void Rethrow() => thrown?.Throw();

        [MonoPInvokeCallback(typeof(Callback))]
        private static int Report(IntPtr user, double fraction)
        {
            var build = (BuildProgress)GCHandle.FromIntPtr(user).Target!;
            try
            {
                build.progress?.Report(fraction);
                build.cancellation.ThrowIfCancellationRequested();
                return 0;
            }
            catch (Exception exception)
            {
                build.thrown = ExceptionDispatchInfo.Capture(exception);
                return 1;
            }
        }

        /// <summary>Ahead-of-time compilers look for this attribute by its name alone.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => Type = type;

            public Type Type { get; }
        }
    }
}
