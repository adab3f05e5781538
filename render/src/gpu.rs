use image::RgbaImage;

/// Why a device or a target could not be had, or read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system has no GPU that will do, and no software one.
    #[cfg_attr(target_arch = "wasm32", error("the browser offers no graphics adapter ({0})"))]
    #[cfg_attr(
        not(target_arch = "wasm32"),
        error("there is no graphics adapter; without a GPU, install a software one such as mesa-vulkan-drivers ({0})")
    )]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    /// The adapter would not open with WebGL2's limits.
    #[error("the graphics adapter cannot be used: {0}")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    /// The width and height that were asked for, and the longest side that the device allows.
    #[error("{0} × {1} is not a size that this adapter draws: each side is from 1 to {2}")]
    Size(u32, u32, u32),
    /// The pixels could not be copied from the GPU, for the reason given.
    #[error("the picture cannot be read back: {0}")]
    ReadBack(String),
}

/// A device and its queue. Cloning it shares them, and a game that has its own can fill it in.
#[derive(Clone)]
pub struct Gpu {
    /// It needs no more than WebGL2's limits.
    pub device: wgpu::Device,
    /// That device's. A renderer submits to it as it draws.
    pub queue: wgpu::Queue,
}

fn row_bytes(width: u32) -> u32 {
    (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

impl Gpu {
    /// A device that has WebGL2's limits, but for the size of textures. What draws here draws on the web.
    pub async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<(Self, wgpu::Adapter), Error> {
        let options = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let required_features = adapter.features() & wgpu::Features::TEXTURE_COMPRESSION_ASTC;
        let descriptor = wgpu::DeviceDescriptor { required_limits, required_features, ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await?;
        Ok((Self { device, queue }, adapter))
    }

    /// As [`Gpu::open`], with no window, and it waits. `WGPU_BACKEND` may choose the backend.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn headless() -> Result<Self, Error> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        Ok(pollster::block_on(Self::open(&instance, None))?.0)
    }

    pub(crate) fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(crate) fn texture(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
        sample_count: u32,
        mip_level_count: u32,
    ) -> wgpu::Texture {
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let dimension = wgpu::TextureDimension::D2;
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count,
            sample_count,
            dimension,
            format,
            usage,
            view_formats: &[],
        })
    }

    /// A texture to draw into, which can then be shown or read.
    pub fn target(&self, size: [u32; 2]) -> Result<wgpu::Texture, Error> {
        if !size.iter().all(|side| (1..=self.longest_side()).contains(side)) {
            return Err(Error::Size(size[0], size[1], self.longest_side()));
        }
        // Refused before drawing, which takes nine times the memory.
        if u64::from(row_bytes(size[0])) * u64::from(size[1]) > self.device.limits().max_buffer_size {
            return Err(Error::ReadBack(format!("{} × {} is too many pixels", size[0], size[1])));
        }
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT
            | wgpu::TextureUsages::TEXTURE_BINDING
            | wgpu::TextureUsages::COPY_SRC;
        Ok(self.texture(size, crate::FORMAT, usage, 1, 1))
    }

    /// Waits for a [`Gpu::target`] to be drawn, and returns its pixels, not premultiplied.
    pub fn read(&self, target: &wgpu::Texture) -> Result<RgbaImage, Error> {
        let (width, height) = (target.width(), target.height());
        let row_bytes = row_bytes(width);
        let size = u64::from(row_bytes) * u64::from(height);
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer =
            self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            target.size(),
        );
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| Error::ReadBack(error.to_string()))?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| Error::ReadBack(error.to_string()))?;
        Ok(RgbaImage::from_fn(width, height, |x, y| {
            let pixel = &bytes[(y * row_bytes + x * 4) as usize..][..4];
            let straight =
                |channel: u8| (u32::from(channel) * 255).checked_div(pixel[3].into()).unwrap_or(0).min(255) as u8;
            [straight(pixel[0]), straight(pixel[1]), straight(pixel[2]), pixel[3]].into()
        }))
    }
}
