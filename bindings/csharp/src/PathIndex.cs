#nullable enable
using System;
using System.Threading;
using Gridwave.Interop;

namespace Gridwave
{
    /// <summary>
    /// A snapshot of one profile of a grid, built for the fastest queries through a <see cref="Searcher"/>. It
    /// outlives its grid and never changes. Many threads may search it at once.
    /// </summary>
    public sealed unsafe class PathIndex : IDisposable
    {
        private PathIndex(IntPtr index)
        {
            Handle = new NativeHandle(nameof(PathIndex), index, Abi.gw_index_destroy);
            int width;
            int height;
            Errors.Check(Abi.gw_index_size(Handle, &width, &height));
            Width = width;
            Height = height;
        }

        /// <summary>The number of columns.</summary>
        public int Width { get; }

        /// <summary>The number of rows.</summary>
        public int Height { get; }

        /// <summary>What the build made, which depends on the map and the effort.</summary>
        public IndexContents Contents
        {
            get
            {
                using var reading = Handle.Shared();
                return (IndexContents)Abi.gw_index_contents(Handle);
            }
        }

        /// <summary>The size of the native memory that the index holds.</summary>
        public long NativeBytes
        {
            get
            {
                using var reading = Handle.Shared();
                return Abi.gw_index_bytes(Handle);
            }
        }

        internal NativeHandle Handle { get; }

        /// <summary>Builds an index. Edits to the grid wait until the build ends.</summary>
        /// <param name="grid">The map.</param>
        /// <param name="profile">The kind of unit.</param>
        /// <param name="effort">How long the build may take.</param>
        /// <param name="progress">Told a fraction that rises from 0 to 1. What it throws, this method throws.</param>
        /// <param name="cancellationToken">Ends the build with an <see cref="OperationCanceledException"/>.</param>
        public static PathIndex Build(PathGrid grid, int profile = 0, IndexEffort effort = IndexEffort.Full,
            IProgress<double>? progress = null, CancellationToken cancellationToken = default)
        {
            using var reading = Errors.NotNull(grid, nameof(grid)).Handle.Shared();
            using var build = new BuildProgress(progress, cancellationToken);
            var options = new gw_index_options
            {
                size = sizeof(gw_index_options),
                profile = profile,
                progress = BuildProgress.Function,
                user = (void*)build.User,
                effort = (int)effort,
            };
            IntPtr index;
            int status = Abi.gw_index_build(grid.Handle, &options, &index);
            build.Rethrow();
            Errors.Check(status);
            return new PathIndex(index);
        }

        /// <summary>Loads what <see cref="Save"/> gave, in this or an earlier version and any language.</summary>
        /// <exception cref="GridwaveException">The bytes are foreign, newer, truncated or damaged.</exception>
        public static PathIndex Load(ReadOnlySpan<byte> bytes)
        {
            IntPtr index;
            fixed (byte* stored = &Buffers.First(bytes))
            {
                Errors.Check(Abi.gw_index_load(stored, bytes.Length, null, &index));
            }
            return new PathIndex(index);
        }

        /// <summary>Gives bytes that <see cref="Load"/> reads on any machine.</summary>
        public byte[] Save()
        {
            using var reading = Handle.Shared();
            long length;
            Errors.Check(Abi.gw_index_save(Handle, null, 0, &length));
            var bytes = new byte[length];
            fixed (byte* stored = bytes)
            {
                Errors.Check(Abi.gw_index_save(Handle, stored, bytes.Length, &length));
            }
            return bytes;
        }

        /// <summary>Frees the native memory, as soon as the calls under way have ended.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
